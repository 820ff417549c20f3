import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { answerMcpMessage } from '../../../electron/system/mcp-server';

const greet = {
  name: 'greet',
  description: 'Says hello',
  input: z.object({ who: z.string().trim().min(1).describe('Whom'), times: z.int().default(1) }),
  call({ who, times }) {
    if (who === 'nobody') throw new Error('Nobody is there.');
    return `Hello, ${who}!`.repeat(times);
  },
};

async function clientOn(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function connect() {
  const server = createServer(async (request, response) => {
    const { status, body } =
      request.method === 'POST' ? await answerMcpMessage([greet], await json(request)) : { status: 405 };
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return clientOn(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${server.address().port}`)));
}

test("the SDK's client sees the tools as the SDK's server would list them", async () => {
  const reference = new McpServer({ name: 'reference', version: '1' });
  reference.registerTool(greet.name, { description: greet.description, inputSchema: greet.input }, () => ({}));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await reference.connect(far);
  const [{ name, description, inputSchema }] = (await (await clientOn(near)).listTools()).tools;

  const client = await connect();
  expect((await client.listTools()).tools).toEqual([{ name, description, inputSchema }]);
  expect(await client.ping()).toEqual({});
  await expect(client.listPrompts()).rejects.toMatchObject({ code: -32_601 });
});

test('a tool gets its input parsed, and each failure reaches the model as text', async () => {
  const client = await connect();
  const call = (name, input) => client.callTool({ name, arguments: input });
  const error = (part) => ({ isError: true, content: [{ type: 'text', text: expect.stringContaining(part) }] });
  expect(await call('greet', { who: ' 世界 ' })).toEqual({ content: [{ type: 'text', text: 'Hello, 世界!' }] });
  expect(await call('greet', { who: 'nobody' })).toEqual(error('Nobody is there.'));
  expect(await call('greet', { who: 'you', times: 'twice' })).toEqual(error('times'));
  expect(await call('greet')).toEqual(error('who'));
  expect(await call('wave', {})).toEqual(error('no tool named "wave"'));
});

test.each([
  ['2025-03-26', '2025-03-26'],
  ['2099-01-01', '2025-11-25'],
])('a client that speaks %s is offered %s', async (protocolVersion, offered) => {
  const { body } = await answerMcpMessage([], { id: 0, method: 'initialize', params: { protocolVersion } });
  expect(body).toMatchObject({ id: 0, result: { protocolVersion: offered } });
});

test('any body gets an answer with its id, unless it is a notification or no message', async () => {
  const message = fc.record(
    {
      id: fc.oneof(fc.nat(), fc.string()),
      method: fc.constantFrom('initialize', 'tools/list', 'tools/call', 'constructor'),
      params: fc.record({ name: fc.constantFrom('greet', 7), arguments: fc.jsonValue() }, { requiredKeys: [] }),
    },
    { requiredKeys: ['method'] },
  );
  const property = fc.asyncProperty(message, fc.jsonValue(), async (sent, noise) => {
    const expected = 'id' in sent ? { status: 200, body: expect.objectContaining({ id: sent.id }) } : { status: 202 };
    expect(await answerMcpMessage([greet], sent)).toEqual(expected);
    expect((await answerMcpMessage([greet], noise)).status).toBe(400);
  });
  await fc.assert(property, { seed: 1 });
});

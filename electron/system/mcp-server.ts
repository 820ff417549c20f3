// The part of MCP that serves tools, with no sessions. The SDK's server takes as long to load as the whole app does.
import { z } from 'zod';

export interface McpTool {
  name: string;
  description: string;
  input: z.ZodObject;
  /** Gives the text for the model. What it throws becomes the tool's error. */
  call(input: Record<string, unknown>): string | Promise<string>;
}

export interface McpAnswer {
  status: number;
  /** To be sent as JSON. */
  body?: object;
}

/** Newest first. They do not differ in what is served here. */
const versions = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const invalidRequest = { code: -32_600, message: 'Invalid request' };
const methodNotFound = { code: -32_601, message: 'Method not found' };

const messageShape = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
});
type Message = z.output<typeof messageShape>;

const describe = ({ name, description, input }: McpTool) => ({
  name,
  description,
  inputSchema: z.toJSONSchema(input, { target: 'draft-7', io: 'input' }),
});

const said = (text: string) => ({ content: [{ type: 'text', text }] });
const failed = (text: string) => ({ ...said(text), isError: true });

async function callTool(tools: McpTool[], { name, arguments: given = {} }: Message['params']): Promise<object> {
  const tool = tools.find((known) => known.name === name);
  if (!tool) return failed(`There is no tool named ${JSON.stringify(name)}.`);
  const input = tool.input.safeParse(given);
  if (!input.success) return failed(`Invalid arguments for ${tool.name}:\n${z.prettifyError(input.error)}`);
  try {
    return said(await tool.call(input.data));
  } catch (error) {
    return failed(error instanceof Error ? error.message : String(error));
  }
}

async function resultOf(tools: McpTool[], { method, params }: Message): Promise<object | undefined> {
  if (method === 'ping') return {};
  if (method === 'tools/list') return { tools: tools.map(describe) };
  if (method === 'tools/call') return callTool(tools, params);
  if (method !== 'initialize') return undefined;
  return {
    protocolVersion: versions.find((version) => version === params.protocolVersion) ?? versions[0],
    capabilities: { tools: {} },
    serverInfo: { name: 'sentinel', version: '1' },
  };
}

/** Answers the body of one POST. */
export async function answerMcpMessage(tools: McpTool[], body: unknown): Promise<McpAnswer> {
  const message = messageShape.safeParse(body).data;
  if (!message) return { status: 400, body: { jsonrpc: '2.0', id: null, error: invalidRequest } };
  const isNotification = message.id === undefined;
  if (isNotification) return { status: 202 };
  const result = await resultOf(tools, message);
  return {
    status: 200,
    body: { jsonrpc: '2.0', id: message.id, ...(result ? { result } : { error: methodNotFound }) },
  };
}

import { Refusal } from '@core/phrase';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { Exchange } from '../host/listener';
import type { LaunchSite } from './agent';

/** Answers one MCP request. The server keeps no state, so each request gets its own. */
export async function answerMcp({ host, run }: LaunchSite, { request, response, body }: Exchange): Promise<void> {
  const server = new McpServer({ name: 'sentinel', version: '1' });
  for (const tool of host.tools) {
    server.registerTool(tool.name, { description: tool.description, inputSchema: tool.input }, async (input) => {
      try {
        return { content: [{ type: 'text', text: await tool.call(input, run) }] };
      } catch (error) {
        if (!(error instanceof Refusal)) host.log.error(`The tool ${tool.name} failed`, error);
        throw error;
      }
    });
  }
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.once('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, body);
}

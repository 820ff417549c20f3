import { Refusal } from '@core/phrase';
import type { AgentTool } from '../host/agent-tool';
import type { Exchange } from '../host/listener';
import { answerMcpMessage, type McpTool } from '../system/mcp-server';
import type { LaunchSite } from './agent';

/** Answers one MCP request, with the tools acting on this launch's run. */
export async function answerMcp({ host, run }: LaunchSite, { response, body }: Exchange): Promise<void> {
  const forRun = (tool: AgentTool): McpTool => ({
    ...tool,
    async call(input) {
      try {
        return await tool.call(input, run);
      } catch (error) {
        if (!(error instanceof Refusal)) host.log.error(`The tool ${tool.name} failed`, error);
        throw error;
      }
    },
  });
  const answer = await answerMcpMessage(host.tools.map(forRun), body);
  response.writeHead(answer.status, { 'content-type': 'application/json' }).end(JSON.stringify(answer.body));
}

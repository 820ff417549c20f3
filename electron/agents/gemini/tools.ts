import { resolve } from 'node:path';
import { excerpt } from '@core/format';
import type { ToolAction, ToolCall } from '@core/run/agent/tool-call';
import { fingerprintOf } from '../calls';
import type { ToolHook } from './hooks';

const asText = (value: unknown): string => (typeof value === 'string' ? value : '');
const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function actionOf({ tool_name: tool, tool_input: input, mcp_context: mcp }: ToolHook): ToolAction {
  if (mcp) return { kind: 'mcp', server: mcp.server_name, tool: mcp.tool_name, input };
  switch (tool) {
    case 'run_shell_command': {
      const dialect = process.platform === 'win32' ? 'powershell' : 'bash';
      return { kind: 'shell', dialect, command: asText(input.command), background: input.is_background === true };
    }
    case 'write_file':
      return { kind: 'edit', paths: [asText(input.file_path)], replaces: true };
    case 'replace':
      return { kind: 'edit', paths: [asText(input.file_path)] };
    case 'read_file':
      return { kind: 'read', paths: [asText(input.file_path)] };
    case 'read_many_files':
      return { kind: 'read', paths: asList(input.include).map(asText) };
    case 'grep_search':
      return { kind: 'search', paths: [asText(input.dir_path) || '.'] };
    case 'glob':
    case 'list_directory':
      return { kind: 'search' };
    case 'web_fetch':
    case 'google_web_search':
      return { kind: 'web', target: asText(input.url ?? input.query ?? input.prompt) };
    case 'invoke_agent':
      return { kind: 'agent', agentType: asText(input.agent_name), description: excerpt(asText(input.prompt)) };
    case 'ask_user':
      return {
        kind: 'question',
        text: asList(input.questions)
          .map((one) => asText(Object(one).question))
          .join('\n'),
      };
    default:
      return { kind: 'other' };
  }
}

export function toolCall(id: string, hook: ToolHook): ToolCall {
  const { tool_name: tool, tool_input: input } = hook;
  const action = actionOf(hook);
  const cwd = action.kind === 'shell' ? resolve(hook.cwd, asText(input.dir_path)) : hook.cwd;
  const subject = asText(input.command ?? input.file_path ?? input.pattern ?? input.query ?? input.prompt);
  const fingerprint = fingerprintOf(tool, cwd, action.kind === 'shell' ? action.command : input);
  return { id, tool, action, summary: excerpt(subject || JSON.stringify(input), 500), fingerprint, cwd };
}

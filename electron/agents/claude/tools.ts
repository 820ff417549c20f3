import { excerpt } from '@core/format';
import type { ToolAction, ToolCall } from '@core/run/agent/tool-call';
import { fingerprintOf } from '../calls';

type Input = Record<string, unknown>;

const textIn = (input: Input, ...keys: string[]): string =>
  keys.map((key) => input[key]).find((value) => typeof value === 'string') ?? '';

function otherAction(tool: string, input: Input): ToolAction {
  const verb = textIn(input, 'action');
  // Without `discard_changes` the client refuses to remove a worktree that holds work.
  if (tool === 'ExitWorktree' && verb !== 'keep' && input.discard_changes) return { kind: 'other', effect: 'discard' };
  if (tool !== 'Artifact' && tool !== 'RemoteTrigger') return { kind: 'other' };
  if (/^(list|get|read|status|(un)?watch|(un)?pin)(_|$)/.test(verb)) return { kind: 'other', effect: 'network' };
  if (verb.startsWith('delete')) return { kind: 'other', effect: 'deleteData' };
  return { kind: 'other', effect: tool === 'Artifact' ? 'publish' : 'deploy' };
}

function actionOf(tool: string, input: Input): ToolAction {
  const paths = [textIn(input, 'file_path', 'notebook_path')];
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  if (server && name) return { kind: 'mcp', server, tool: name, input };
  if (tool === 'Write') return { kind: 'edit', paths, replaces: true };
  if (/^(Edit|MultiEdit|NotebookEdit)$/.test(tool)) return { kind: 'edit', paths };
  if (tool === 'Read') return { kind: 'read', paths };
  if (tool === 'Glob') return { kind: 'search' };
  if (tool === 'Grep') return { kind: 'search', paths: [textIn(input, 'path') || '.'] };
  if (/^Web(Fetch|Search)$/.test(tool)) return { kind: 'web', target: textIn(input, 'url', 'query') };
  if (/^(Agent|Task|Workflow)$/.test(tool)) {
    const agentType = tool === 'Workflow' ? 'workflow' : textIn(input, 'subagent_type') || 'general-purpose';
    return {
      kind: 'agent',
      agentType,
      description: textIn(input, 'description', 'name'),
      model: textIn(input, 'model') || undefined,
    };
  }
  if (tool === 'AskUserQuestion') {
    const questions = Array.isArray(input.questions) ? input.questions : [];
    return { kind: 'question', text: questions.map((one) => textIn(Object(one), 'question')).join('\n') };
  }
  if (tool === 'Monitor' && input.ws && !input.command) return { kind: 'web', target: textIn(Object(input.ws), 'url') };
  if (!/^(Bash|PowerShell|Monitor)$/.test(tool)) return otherAction(tool, input);
  return {
    kind: 'shell',
    dialect: tool === 'PowerShell' ? 'powershell' : 'bash',
    command: textIn(input, 'command'),
    background: input.run_in_background === true || tool === 'Monitor',
  };
}

export function toolCall(id: string, tool: string, input: Input, cwd: string, subagentId?: string): ToolCall {
  const action = actionOf(tool, input);
  const subject = textIn(
    input,
    'command',
    'file_path',
    'notebook_path',
    'pattern',
    'url',
    'query',
    'description',
    'question',
  );
  // A model words a command's description anew each time it runs it.
  const essence = action.kind === 'shell' ? action.command : input;
  const summary = excerpt(action.kind === 'question' ? action.text : subject || JSON.stringify(input), 500);
  return { id, tool, action, summary, fingerprint: fingerprintOf(tool, cwd, essence), cwd, subagentId };
}

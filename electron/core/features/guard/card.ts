import { type Phrase, phrase } from '../../phrase';
import type { ToolCall } from '../../run/agent/tool-call';
import type { InboxOption, Question } from '../../run/inbox/feature';
import { grantNames } from './grant-names';
import type { Judgement } from './judge';

export const allow: InboxOption = { id: 'allow', label: phrase('Allow once'), tone: 'primary' };
export const deny: InboxOption = { id: 'deny', label: phrase('Deny'), tone: 'danger', text: 'optional' };

function wholeText({ action, summary }: ToolCall): string {
  if (action.kind === 'shell') return action.command;
  if (action.kind === 'edit') return action.paths.join('\n');
  if (action.kind === 'web') return action.target;
  if (action.kind === 'mcp') return `${action.server} ${action.tool} ${JSON.stringify(action.input, null, 2)}`;
  return summary;
}

function detailOf({ subagentId }: ToolCall, { besides = [] }: Judgement): Phrase | undefined {
  const notes = besides.map((reason) => phrase('Also: {{reason}}.', { reason }));
  if (subagentId) notes.push(phrase('A subagent asks.'));
  return notes.length > 0
    ? notes.reduce((first, second) => phrase('{{first}} {{second}}', { first, second }))
    : undefined;
}

export function cardFor(call: ToolCall, judgement: Judgement): Omit<Question, 'id' | 'topic'> {
  const { reason, span, grant } = judgement;
  const forRun = grant && {
    id: 'allow-category',
    label: phrase('Allow {{what}} for this run', { what: grantNames[grant] }),
  };
  return {
    kind: 'approval',
    title: reason,
    detail: detailOf(call, judgement),
    quote: { text: wholeText(call), span: call.action.kind === 'shell' ? span : undefined },
    options: forRun ? [allow, forRun, deny] : [allow, deny],
  };
}

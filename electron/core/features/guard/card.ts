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

export const always = 'allow-always';

/** The command would run in the sandbox, were it not for the user's approval. */
export const leavesSandbox = ({ action, client }: ToolCall): boolean =>
  action.kind === 'shell' && client?.sandboxed === true;

export const sentences = (first: Phrase | undefined, second: Phrase): Phrase =>
  first ? phrase('{{first}} {{second}}', { first, second }) : second;

function detailOf(call: ToolCall, { besides = [], listable = [] }: Judgement): Phrase | undefined {
  const notes = besides.map((reason) => phrase('Also: {{reason}}.', { reason }));
  if (call.subagentId) notes.push(phrase('A subagent asks.'));
  if (leavesSandbox(call)) notes.push(phrase('If you allow it, it runs outside the sandbox.'));
  if (listable.length > 0)
    notes.push(phrase('"Always" covers commands that begin with: {{words}}.', { words: listable.join(', ') }));
  return notes.reduce<Phrase | undefined>(sentences, undefined);
}

export function cardFor(call: ToolCall, judgement: Judgement): Omit<Question, 'id' | 'topic'> {
  const { reason, span, grant, listable } = judgement;
  const forRun = grant && {
    id: 'allow-category',
    label: phrase('Allow {{what}} for this run', { what: grantNames[grant] }),
  };
  const forGood = { id: always, label: phrase('Always allow here') };
  return {
    kind: 'approval',
    title: reason,
    detail: detailOf(call, judgement),
    quote: { text: wholeText(call), span: call.action.kind === 'shell' ? span : undefined },
    options: [allow, ...(forRun ? [forRun] : []), ...(listable?.length ? [forGood] : []), deny],
  };
}

import { type Classification, type Finding, verdictOf } from '../../classify';
import type { Context, Run } from '../../engine/types';
import { excerpt } from '../../format';
import { english, type Phrase, phrase } from '../../phrase';
import type { Stopped } from '../../prompts/guard';
import type { ClassifiedCall } from '../../run/agent/events';
import type { ToolCall } from '../../run/agent/tool-call';
import { isExempt } from '../../run/calls/exempt';
import { type Grant, type Objection, referenceOf } from '../../run/calls/verdicts';
import type { Settings } from '../../settings/schema';
import { verdictsIn } from './verdicts';

export interface Judgement extends Objection {
  span?: Finding['span'];
  /** What else in the call would ask. */
  besides?: Phrase[];
  grant?: Grant;
  /** What "Always allow here" would add to `permit.commands`. */
  listable?: string[];
}

/** Undefined when the guard has nothing against it. A grant lifts an ask, never a denial. */
export function judgeFindings(found: Classification, settings: Settings, grants: Grant[]): Judgement | undefined {
  const { findings, unclear } = found;
  if (findings.length === 0 && !unclear) return undefined;
  const verdicts = verdictsIn(settings);
  for (const grant of grants) if (grant !== 'subagent' && verdicts[grant] === 'ask') verdicts[grant] = 'default';
  const { verdict, deciding } = verdictOf(found, verdicts);
  if (verdict === 'default') return undefined;
  if (!deciding) return unclear && { verdict, category: 'unclear', reason: unclear };
  const others = findings.filter((finding) => finding !== deciding && verdicts[finding.category] === verdict);
  const besides = [...others.map(({ reason }) => reason), ...(unclear ? [unclear] : [])];
  return { verdict, ...deciding, besides, grant: deciding.category };
}

export function judgeCall(
  call: ClassifiedCall,
  grants: Grant[],
  ctx: Pick<Context, 'run' | 'settings'>,
): Judgement | undefined {
  if (isExempt(call, ctx)) return undefined;
  if (call.action.kind !== 'agent') return judgeFindings(call.classification, ctx.settings, grants);
  if (ctx.settings['subagents.mode'] !== 'ask' || grants.includes('subagent')) return undefined;
  const reason = phrase('Starts a subagent ({{type}})', { type: call.action.agentType });
  return { verdict: 'ask', category: 'subagent', reason, grant: 'subagent' };
}

/** What the agent is told of a call that was stopped. */
export function stoppedCall({ id, action }: ToolCall, { reason, span }: Judgement): Stopped {
  const command = action.kind === 'shell' ? action.command : '';
  const part = span && command.slice(span.start, span.end).trim();
  return {
    reference: referenceOf(id),
    reason: english(reason),
    part: part && part !== command.trim() ? excerpt(part, 200) : undefined,
  };
}

/** A permission prompt names its call again, without all that was known of it. */
export const asRequested = (call: ToolCall, { turn }: Run): ToolCall =>
  turn.calls.find(({ id }) => id === call.id) ?? call;

export const ownPrompt = ({ tool }: ToolCall): Judgement => ({
  verdict: 'ask',
  category: 'permission',
  reason: phrase('Claude Code asks before it uses {{tool}}', { tool }),
});

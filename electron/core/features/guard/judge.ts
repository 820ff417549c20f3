import { type Classification, type Finding, verdictOf } from '../../classify';
import type { Context } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import type { ClassifiedCall } from '../../run/agent/events';
import type { ToolCall } from '../../run/agent/tool-call';
import { isExempt } from '../../run/calls/exempt';
import type { Grant, Objection } from '../../run/calls/verdicts';
import type { Settings } from '../../settings/schema';
import { verdictsIn } from './verdicts';

export interface Judgement extends Objection {
  span?: Finding['span'];
  /** What else in the call would ask. */
  besides?: Phrase[];
  grant?: Grant;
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

export function judgeCall(call: ClassifiedCall, grants: Grant[], ctx: Context): Judgement | undefined {
  if (isExempt(call, ctx)) return undefined;
  if (call.action.kind !== 'agent') return judgeFindings(call.classification, ctx.settings, grants);
  if (ctx.settings['subagents.mode'] !== 'ask' || grants.includes('subagent')) return undefined;
  const reason = phrase('Starts a subagent ({{type}})', { type: call.action.agentType });
  return { verdict: 'ask', category: 'subagent', reason, grant: 'subagent' };
}

export const ownPrompt = ({ tool }: ToolCall): Judgement => ({
  verdict: 'ask',
  category: 'permission',
  reason: phrase('Claude Code asks before it uses {{tool}}', { tool }),
});

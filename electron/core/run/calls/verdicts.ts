import type { Category } from '../../classify/categories';
import type { Context } from '../../engine/types';
import type { Phrase } from '../../phrase';
import type { ToolCall } from '../agent/tool-call';

/** What the user can allow for a whole run. */
export type Grant = Category | 'subagent';

/**
 * Why a call was stopped. `permission` is the agent's own prompt, `question` its question dialog, and
 * `sandbox` a need for more than the permit's sandbox gives.
 */
export type Ground = Grant | 'unclear' | 'permission' | 'question' | 'loop' | 'sandbox';

export interface Objection {
  verdict: 'ask' | 'deny';
  category: Ground;
  reason: Phrase;
}

export interface Case extends Objection {
  callId: string;
  summary: string;
}

/** `denied` is by a rule, and `declined` by the user. */
export type VerdictOutcome = 'denied' | 'allowed' | 'declined' | 'filed' | 'withdrawn';

declare module '../../engine/types' {
  interface JournalEntries {
    verdict: Case & { outcome: VerdictOutcome };
  }
}

/** Names a stopped call to the agent and the user alike. */
export const referenceOf = (callId: string): string => `#${callId.slice(-6)}`;

export const caseOf = ({ id, summary }: ToolCall, { verdict, category, reason }: Objection): Case => ({
  callId: id,
  summary,
  verdict,
  category,
  reason,
});

export const recordVerdict = (ctx: Context, matter: Case, outcome: VerdictOutcome): void =>
  ctx.record({ kind: 'verdict', ...matter, outcome });

/** `told` is for the model, and `reason` for the user. */
export function refuse(
  ctx: Context,
  { gate, call }: { gate: string; call: ToolCall },
  { category, reason, told }: { category: Ground; reason: Phrase; told: string },
): void {
  ctx.emit({ type: 'gate.deny', gate, reason: told });
  recordVerdict(ctx, caseOf(call, { verdict: 'deny', category, reason }), 'denied');
}

import type { Context, Run } from '../../engine/types';
import { minute } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { takeOverFromStuck } from '../../prompts/cascade';
import type { Message } from '../../run/agenda/outbox';
import type { Purpose } from '../../run/agenda/rules';
import { carriesNotes, renew } from '../../run/renewal/selectors';
import { stepInChain } from './chain';
import { replace, skip } from './choices';
import type { Cascade } from './state';

/** Time for someone who is there after all to answer. */
const patience = 2 * minute;
/** Besides the first message, which holds the notes. */
const maxRemembered = 30;
/** What these say is of no use to a later context, or is said to it anyway. */
const passingPurposes: Purpose[] = ['notes', 'briefing', 'carry-on', 'notice'];

export function remember(
  state: Cascade,
  { id, purpose, text }: Omit<Message, 'when' | 'source'>,
  { run }: Context,
): void {
  if (run.process.target.agent !== 'gemini' || passingPurposes.includes(purpose)) return;
  const told = (state.told ??= []);
  told.push({ id, text });
  told.splice(1, told.length - 1 - maxRemembered);
}

function obstacle(run: Run): Phrase | undefined {
  const { process, dialogs, outbox, agenda } = run;
  if (process.target.agent !== 'gemini' || process.phase !== 'running' || carriesNotes(run)) return undefined;
  if (agenda.holds.limit?.isPersistent) return phrase('Its requests kept failing while you were away.');
  return dialogs.inputNeeded || outbox.sending?.overdue
    ? phrase('Gemini CLI waited at a dialog while you were away.')
    : undefined;
}

/** No hook can answer Gemini CLI's dialogs or mend its quota, so the next step takes over from what this one was told. */
export function leaveStuckStep(state: Cascade, ctx: Context): void {
  const { run } = ctx;
  const cause = ctx.world.away && state.trial?.stage !== 'chosen' ? obstacle(run) : undefined;
  state.stuckSince = cause && (state.stuckSince ?? ctx.now);
  if (!cause || !ctx.reached((state.stuckSince ?? ctx.now) + patience)) return;
  if (state.trial) return replace(state, cause, ctx);
  state.step = stepInChain(run, ctx.settings['cascade.steps']);
  const next = skip(state, { ...run.process.target, passed: [], stage: 'prompted' }, cause, ctx);
  state.unanswered = [{ id: ctx.newId(), text: takeOverFromStuck(state.told ?? []), when: 'idle' }];
  renew(ctx, { cause: 'stuck', notes: 'none', context: 'fresh', target: next });
}

import type { Context, Run } from '../../engine/types';
import { minute } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { takeOverFromStuck } from '../../prompts/cascade';
import type { Message } from '../../run/outbox/feature';
import { requestId } from '../autopilot/steps';
import { currentStep } from './chain';
import { replace, skip } from './choices';
import type { Cascade } from './state';

/** Time for someone who is there after all to answer. */
const patience = 2 * minute;
const maxFailures = 3;
/** Besides the first message, which holds the notes. */
const maxRemembered = 30;
/** What these say is of no use to a later context, or is said to it anyway. */
const passingSources = ['limit', 'budget', 'briefing', 'recovery', 'load', 'policy'];

export function remember(state: Cascade, { id, source, text }: Omit<Message, 'when'>, { run }: Context): void {
  if (run.process.target.agent !== 'gemini' || id === requestId || passingSources.includes(source)) return;
  const told = (state.told ??= []);
  told.push({ id, text });
  told.splice(1, told.length - 1 - maxRemembered);
}

function obstacle({ process, dialogs, outbox, limits, autopilot }: Run): Phrase | undefined {
  if (process.target.agent !== 'gemini' || process.phase !== 'running' || autopilot.handoff?.notes !== undefined)
    return undefined;
  if (limits.failures >= maxFailures || limits.stop?.trouble === 'error')
    return phrase('Its requests kept failing while you were away.');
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
  const told = (state.told ?? []).map(({ text }) => text);
  state.step = currentStep(run, ctx.settings['cascade.steps']);
  const next = skip(state, { ...run.process.target, passed: [], stage: 'prompted' }, cause, ctx);
  state.unanswered = [{ id: ctx.newId(), text: takeOverFromStuck(told), when: 'idle' }];
  ctx.emit({ type: 'process.relaunch', ...next, fresh: true });
}

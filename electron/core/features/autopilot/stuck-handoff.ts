import type { Context } from '../../engine/types';
import { phrase } from '../../phrase';
import { notify } from '../../run/notices/feature';
import { awayAfter } from '../../run/presence';
import { questionId } from './questions';

/** Takes the way out of a stuck handoff that loses nothing. The stops that the user's settings ask for still wait. */
export function leaveStuckHandoff(ctx: Context): void {
  const { autopilot, inbox, process } = ctx.run;
  const { handoff } = autopilot;
  if (!ctx.world.away || handoff?.step !== 'asking' || process.phase !== 'running') return;
  const question = inbox.items.find(({ id }) => id === questionId);
  if (!question || !ctx.reached(question.askedAt + awayAfter)) return;
  if (handoff.notes === undefined) {
    ctx.emit({ type: 'handoff.callOff' });
    notify(ctx, 'warning', phrase('No notes were written and you were away, so the handoff was called off.'));
  } else if (question.options.some(({ id }) => id === 'restart')) {
    ctx.emit({ type: 'process.relaunch', ...handoff.next, fresh: true });
    notify(ctx, 'warning', phrase('The context did not clear and you were away, so the run restarted from its notes.'));
  }
}

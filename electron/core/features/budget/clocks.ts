import type { Context } from '../../engine/types';
import { second } from '../../format';
import { isBlocking } from '../../run/inbox/feature';
import { finiteBackground } from '../../run/turn/selectors';
import type { Budget } from './state';

/** Working time is added up in beats, and never more than two at once, so that sleep and downtime do not count. */
const [quickBeat, slowBeat] = [2 * second, 30 * second];

export function countWork(state: Budget, ctx: Context): void {
  const { run, settings, now } = ctx;
  const isWorking =
    (run.turn.current !== undefined || finiteBackground(run).length > 0) && !run.inbox.items.some(isBlocking);
  const beat = (settings['budget.hours'] ?? settings['budget.all.hours']) === null ? slowBeat : quickBeat;
  if (state.workingSince !== undefined) {
    if (isWorking && !ctx.reached(state.workingSince + beat)) return;
    state.workedMs += Math.max(0, Math.min(now - state.workingSince, 2 * slowBeat));
  }
  state.workingSince = isWorking ? now : undefined;
}

/** The first such time after the run began, the setting changed or the shared budget was reset. */
export function followStopBy(state: Budget, ctx: Context): void {
  const time = ctx.settings['budget.all.stopBy'];
  const key = time === null ? undefined : `${time} ${ctx.world.sharedSpending?.since}`;
  ctx.reached(state.stopBy?.at);
  if (key === state.stopBy?.key) return;
  state.stopBy = undefined;
  if (time === null || key === undefined) return;
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  const date = new Date(ctx.now);
  if (date.setHours(hours, minutes, 0, 0) <= ctx.now) date.setDate(date.getDate() + 1);
  state.stopBy = { key, at: date.getTime() };
}

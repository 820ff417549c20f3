import type { Context, Run } from '../../engine/types';
import { runCostUsd } from '../../run/usage/selectors';
import { type Gauge, isShared } from './gauges';
import type { Budget } from './state';
import { actionFor } from './stop';

const [leastSteps, stepsRemembered] = [4, 17];
/** The agent's request in flight, notes and last word; each subagent's request, its report, and the reply to that. */
const requestsToFinish = { main: 3, subagent: 3 };
/** Half of the tenth that finishing may take; the other half is for requests that grow dearer. */
const allowance = 0.05;

export function noteStep(state: Budget, _event: object, { run, settings }: Context): void {
  if ((settings['budget.usd'] ?? settings['budget.all.usd']) === null) return;
  state.costAtSteps = [...state.costAtSteps, runCostUsd(run) ?? 0].slice(-stepsRemembered);
}

/** What it would cost to finish now, at the recent price of a request. */
export function costToFinish({ budget: { costAtSteps, subagents }, turn }: Run): number {
  const [first = 0, last = 0] = [costAtSteps[0], costAtSteps.at(-1)];
  if (costAtSteps.length < leastSteps || (!turn.current && subagents.length === 0)) return 0;
  const requests = requestsToFinish.main + requestsToFinish.subagent * subagents.length;
  return (requests * (last - first)) / (costAtSteps.length - 1);
}

/** Sets aside what finishing will cost. Once it has begun, the sum stays, or the run would start again as it winds down. */
export function withReserve(gauge: Gauge, { stop }: Budget, ctx: Context): Gauge {
  if (gauge.unit !== 'usd') return gauge;
  if (stop?.gauge.key === gauge.key && stop.gauge.limit === gauge.limit && gauge.used >= stop.gauge.used)
    return { ...gauge, reserved: stop.gauge.reserved };
  const action = actionFor(gauge, ctx);
  if (action === 'notify' || (action === 'ask' && !ctx.world.away)) return gauge;
  const cost = (isShared(gauge) ? ctx.world.sharedSpending?.costToFinish : undefined) ?? costToFinish(ctx.run);
  return { ...gauge, reserved: Math.max(0, cost - allowance * gauge.limit) };
}

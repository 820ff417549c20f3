import type { Context, Run } from '../../engine/types';
import { runCostUsd } from '../../run/usage/selectors';
import { type Gauge, isShared } from './gauges';
import type { Budget } from './state';
import { actionFor } from './stop';

const [leastSteps, stepsRemembered] = [4, 33];
/** The agent's request in flight, notes and last word; each subagent's request, its report, and the reply to that. */
const requestsToFinish = { main: 3, subagent: 3 };
/** Half of the tenth that finishing may take; the other half is for requests that grow dearer. */
const allowance = 0.05;

export function noteStep(state: Budget, _event: object, { run, settings }: Context): void {
  if ((settings['budget.usd'] ?? settings['budget.all.usd']) === null) return;
  const step = { usd: runCostUsd(run) ?? 0, subagents: state.subagents.length };
  state.costAtSteps = [...state.costAtSteps, step].slice(-stepsRemembered);
}

/** What it would cost to finish now, at the recent price of a request. */
export function costToFinish({ budget: { costAtSteps, subagents }, turn }: Run): number {
  const [first, last] = [costAtSteps[0], costAtSteps.at(-1)];
  if (!first || !last || costAtSteps.length < leastSteps || (!turn.current && subagents.length === 0)) return 0;
  const requests = requestsToFinish.main + requestsToFinish.subagent * subagents.length;
  // A request is paid for before its step ends, so each subagent that has joined may be one ahead.
  const paidFor = costAtSteps.length - 1 + Math.max(0, last.subagents - first.subagents);
  return (requests * (last.usd - first.usd)) / paidFor;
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

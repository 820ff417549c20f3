import type { Context, Events, Run } from '../../engine/types';
import { minute } from '../../format';
import { phrase } from '../../phrase';
import { budgetSpent } from '../../prompts/night';
import { carryOn } from '../../run/agenda/carry-on';
import { hold, release } from '../../run/agenda/holds';
import { hasTurnPending, isHeld } from '../../run/agenda/rules';
import type { GateRequest } from '../../run/gates/feature';
import { ask, withdraw } from '../../run/inbox/feature';
import { announcePause } from '../../run/notices/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { finiteBackground } from '../../run/turn/selectors';
import { describeGauge, type Gauge, isShared } from './gauges';
import type { Budget, Stop } from './state';
import { budgetId, budgetQuestion, stopTitle } from './words';

/** The bound on the overrun: the calls that the agent gets for its notes, and that subagents are refused, before all are held. */
const maxCalls = { main: 10, subagents: 30 };
/** After this long at its prompt, a run's cache may be cold, and its notes would cost the whole context. */
const notesWorthwhile = 5 * minute;

export const actionFor = (gauge: Gauge, { settings }: Context) =>
  settings[isShared(gauge) ? 'budget.all.action' : 'budget.action'];

/** The user's own prompt is never held: it gets its reply, and the first call after it is what waits. */
const leadsToSpending = (request: GateRequest): boolean =>
  request.type === 'tool.requested' || request.type === 'tools.settled';

function holdGates(held: boolean, ctx: Context): void {
  for (const { request, holders } of Object.values(ctx.run.gates)) {
    if (!leadsToSpending(request) || holders.includes(budgetId) === held) continue;
    ctx.emit({ type: held ? 'gate.hold' : 'gate.release', gate: request.gate, by: budgetId });
  }
}

/** A run that has finished its work has no part in a limit that all share. */
export const isLeftAlone = (gauge: Gauge, run: Run): boolean =>
  isShared(gauge) &&
  !run.turn.current &&
  !isRenewing(run) &&
  !hasTurnPending(run) &&
  finiteBackground(run).length === 0 &&
  !run.agenda.wakeUp;

export function finishStep(stop: Stop, ctx: Context): void {
  const { run } = ctx;
  const { current, last } = run.turn;
  const isAtWork = current !== undefined || isRenewing(run);
  const justWorked = last?.how === 'done' && ctx.now - last.at < notesWorthwhile && !isLeftAlone(stop.gauge, run);
  stop.finished = true;
  if (run.process.phase !== 'running' || isHeld(run, 'limit') || !(isAtWork || justWorked)) return;
  stop.cutShort ||= isAtWork;
  stop.step = 'finishing';
  stop.calls = { main: 0, subagents: 0 };
  if (isRenewing(run)) ctx.emit({ type: 'renewal.stopAtNotes' });
  else renew(ctx, { cause: 'budget', notes: 'write', context: 'keep' });
}

export function beginStop(state: Budget, gauge: Gauge, ctx: Context): void {
  state.stop = { gauge, step: 'halted', calls: { main: 0, subagents: 0 } };
  hold(ctx, budgetId);
  if (actionFor(gauge, ctx) === 'ask' || isLeftAlone(gauge, ctx.run)) return;
  announcePause(ctx, phrase('{{title}}. {{reading}}.', { title: stopTitle(gauge), reading: describeGauge(gauge) }));
}

export function countCall(stop: Stop, { gate, call }: Events['tool.requested'], ctx: Context): void {
  const caller = call.subagentId ? 'subagents' : 'main';
  stop.calls[caller] += 1;
  if (stop.calls[caller] > maxCalls[caller]) stop.step = 'halted';
  else if (call.subagentId || call.action.kind === 'agent') ctx.emit({ type: 'gate.deny', gate, reason: budgetSpent });
}

export function keepStopped(stop: Stop, ctx: Context): void {
  const { run, world } = ctx;
  const asks = actionFor(stop.gauge, ctx) === 'ask';
  // The handoff that a budget of handoffs turns down has already asked for its notes.
  if (!stop.finished && (!asks || world.away || stop.gauge.unit === 'handoffs')) return finishStep(stop, ctx);
  if (stop.step === 'finishing' && !isRenewing(run)) stop.step = 'halted';
  const isHalted = stop.step === 'halted';
  holdGates(isHalted, ctx);

  const blocking = Object.values(run.gates).some(({ request }) => leadsToSpending(request));
  const open = run.inbox.items.find(({ id }) => id === budgetId);
  // In mid-turn the question waits for the next gate, or for the turn's end.
  const isWanted = isHalted && (blocking || (asks && !stop.answered && !run.turn.current));
  if (isWanted && open?.blocking !== blocking) ask(ctx, budgetQuestion(stop, blocking));
  else if (!isWanted && open) withdraw(ctx, budgetId);
}

export function endStop(state: Budget, stop: Stop, ctx: Context): void {
  state.stop = undefined;
  holdGates(false, ctx);
  withdraw(ctx, budgetId);
  release(ctx, budgetId);
  if (stop.cutShort && !isHeld(ctx.run, 'limit')) carryOn(ctx, budgetId);
}

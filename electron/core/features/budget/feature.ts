import type { Context, Feature } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { notify } from '../../run/notices/feature';
import { isLive } from '../../run/process/feature';
import { plain } from '../../settings/fields';
import { parseSetting, type Settings } from '../../settings/schema';
import { countWork, followStopBy } from './clocks';
import { committedShareOf, describeGauge, type Gauge, gaugesOf, isShared, shareOf, warningShare } from './gauges';
import { noteStep, withReserve } from './reserve';
import { type Budget, commands, type Priority, runBudgetNames } from './state';
import { actionFor, beginStop, countCall, endStop, finishStep, isLeftAlone, keepStopped } from './stop';
import { budgetId, raisedLimit, stopTitle } from './words';

/** How much of a shared limit may be gone before a run makes way for one of a higher priority. */
export const yieldsAt: Record<Priority, number> = { low: 0.8, normal: 0.9, high: 1 };

const limitOf = (gauge: Gauge, { world }: Context): string =>
  [gauge.key, gauge.limit, gauge.resetsAt, isShared(gauge) ? world.sharedSpending?.since : ''].join(' ');

/** A raise is not in the settings until the next step, and the question must not come back in between. */
function withOverrides({ run: { overrides }, settings }: Context): Settings {
  const isBehind = runBudgetNames.some(
    (name) => `budget.${name}` in overrides && overrides[`budget.${name}`] !== settings[`budget.${name}`],
  );
  return isBehind ? { ...settings, ...overrides } : settings;
}

function isSpent(state: Budget, gauge: Gauge, ctx: Context): boolean {
  if (state.waived.includes(limitOf(gauge, ctx))) return false;
  if (gauge.unit === 'handoffs') {
    // N handoffs are allowed, and the work of the context after them; it is the next one that is turned down.
    const { current } = ctx.run.renewal;
    const isDue =
      (current?.cause === 'threshold' && current.context === 'fresh') || state.stop?.gauge.key === gauge.key;
    return isDue && shareOf(gauge) >= 1;
  }
  const own = yieldsAt[ctx.settings['budget.priority']];
  const makesWay = isShared(gauge) && own < yieldsAt[ctx.world.sharedSpending?.topPriority ?? 'low'];
  return committedShareOf(gauge) >= 1 || (makesWay && shareOf(gauge) >= own);
}

function warn(state: Budget, gauges: Gauge[], ctx: Context): void {
  for (const gauge of gauges) {
    const share = shareOf(gauge);
    const mark = `${limitOf(gauge, ctx)} ${share >= 1 ? 'spent' : 'near'}`;
    // A shared limit is announced by the runs that are spending it.
    if (share < warningShare || state.told.includes(mark) || (isShared(gauge) && !ctx.run.turn.current)) continue;
    if (share >= 1 && actionFor(gauge, ctx) !== 'notify' && gauge.unit !== 'handoffs') continue;
    state.told = [...state.told, mark].slice(-20);
    const values = { reading: describeGauge(gauge) };
    notify(
      ctx,
      'warning',
      share >= 1
        ? phrase('A budget is spent. {{reading}}.', values)
        : phrase('A budget is nearly spent. {{reading}}.', values),
    );
  }
}

function goOn(state: Budget, _event: object, ctx: Context): void {
  const gauge = state.stop?.gauge;
  if (!gauge) throw new Refusal(phrase('No budget holds this run.'));
  if (state.stop) state.stop.kept = false;
  // The time of day comes round again.
  if (gauge.unit === 'time') state.stopBy = undefined;
  else if (isShared(gauge)) state.waived = [...state.waived, limitOf(gauge, ctx)].slice(-20);
  else ctx.emit({ type: 'settings.override', set: { [gauge.key]: raisedLimit(gauge) } });
}

export const budget: Feature<'budget'> = {
  name: 'budget',
  // A budget of handoffs turns down the one that has just begun.
  after: ['autopilot'],
  initial: { workedMs: 0, told: [], waived: [], costAtSteps: [], subagents: [] },
  commands,
  on: {
    'budget.set'(_state, { values }, ctx) {
      for (const name of runBudgetNames) {
        const [key, value] = [`budget.${name}` as const, values[name]];
        if (value === undefined) continue;
        const change = plain(value) === 'default' ? { unset: [key] } : { set: { [key]: parseSetting(key, value) } };
        ctx.emit({ type: 'settings.override', ...change });
      }
      ctx.persist('or-refuse');
    },
    'budget.goOn': goOn,
    'budget.keepStop'({ stop }, _event, ctx) {
      if (!stop || !isShared(stop.gauge) || stop.gauge.unit === 'plan') return;
      stop.kept = stop.cutShort || !isLeftAlone(stop.gauge, ctx.run);
      ctx.persist();
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic !== budgetId || !state.stop) return;
      if (option === 'go-on') return goOn(state, item, ctx);
      state.stop.answered = true;
      if (item.blocking) finishStep(state.stop, ctx);
    },
    'tool.requested'({ stop }, request, ctx) {
      if (stop?.step === 'finishing') countCall(stop, request, ctx);
    },
    'tools.settled': noteStep,
    'turn.ending': noteStep,
    'subagent.started'(state, event, ctx) {
      // What the agent's own requests cost says little about theirs.
      if (state.subagents.length === 0) {
        state.costAtSteps = [];
        noteStep(state, event, ctx);
      }
      state.subagents.push(event.id);
    },
    'subagent.stopped'(state, event, ctx) {
      if (!state.subagents.includes(event.id)) return;
      state.subagents = state.subagents.filter((id) => id !== event.id);
      noteStep(state, event, ctx);
    },
    'agent.exited'(state) {
      state.subagents = [];
    },
    'app.restarted'(state) {
      state.subagents = [];
      state.workingSince = undefined;
    },
  },
  settle(state, ctx) {
    countWork(state, ctx);
    followStopBy(state, ctx);
    const gauges = gaugesOf(ctx.run, withOverrides(ctx), ctx.world.sharedSpending, ctx.now);
    if (gauges.length === 0 && !state.stop) return;
    warn(state, gauges, ctx);
    if (state.stop?.kept) return keepStopped(state.stop, ctx);
    const spent = gauges
      .map((gauge) => withReserve(gauge, state, ctx))
      .find((gauge) => actionFor(gauge, ctx) !== 'notify' && isSpent(state, gauge, ctx));
    if (!spent) return state.stop && endStop(state, state.stop, ctx);
    if (!state.stop) return isLive(ctx.run) ? beginStop(state, spent, ctx) : undefined;
    const { gauge } = state.stop;
    if (gauge.key !== spent.key || gauge.limit !== spent.limit || gauge.used !== spent.used) state.stop.gauge = spent;
    ctx.reached(spent.resetsAt);
    keepStopped(state.stop, ctx);
  },
  status: ({ budget: { stop } }) =>
    stop && { state: 'paused', activity: stopTitle(stop.gauge), until: stop.gauge.resetsAt },
};

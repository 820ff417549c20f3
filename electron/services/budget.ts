import { nothingSpent, plus } from '@core/app/hosts/shares';
import { yieldsAt } from '@core/features/budget/feature';
import { gaugesOf, hasSharedLimit, spendingGauges, spendingOf } from '@core/features/budget/gauges';
import { costToFinish } from '@core/features/budget/reserve';
import type { Spending } from '@core/features/budget/state';
import { second } from '@core/format';
import { phrase } from '@core/phrase';
import { z } from 'zod';
import type { RunHandle } from '../host/run-handle';
import { causeOf } from '../store/trouble';
import type { Service } from './service';

const stored = z.object({
  count: z.object({ since: z.number(), usd: z.number(), workedMs: z.number(), handoffs: z.number() }).optional(),
});
const figures = ['usd', 'workedMs', 'handoffs'] as const;

const newCount = () => ({ since: Date.now(), usd: 0, workedMs: 0, handoffs: 0 });
const isAtWork = (run: RunHandle): boolean => ['working', 'handoff', 'starting'].includes(run.view().summary.state);

/** Adds up what all runs spend while a shared limit is set. The count is its own, so it outlives the runs. */
export const serveSharedBudget: Service = (host) => {
  const { commands, runs, settings, world } = host;
  const document = host.store.document('budget', stored, {});
  const counted = new WeakMap<RunHandle, Spending>();
  let { count } = document.value;
  let saveTimer: NodeJS.Timeout | undefined;

  function save(): void {
    clearTimeout(saveTimer);
    saveTimer = undefined;
    try {
      if (count !== document.value.count) document.save({ count });
      host.problems.clear('budget');
    } catch (error) {
      host.problems.report('budget', phrase('The shared budget is not saved. {{cause}}', { cause: causeOf(error) }));
    }
  }

  function publish(): void {
    if (count !== document.value.count) saveTimer ??= setTimeout(save, second);
    const priorities = count
      ? runs
          .list()
          .filter(isAtWork)
          .map((run) => run.settings['budget.priority'])
      : [];
    const [topPriority] = priorities.toSorted((a, b) => yieldsAt[b] - yieldsAt[a]);
    const toFinish = runs.list().reduce((sum, run) => sum + costToFinish(run.state), 0);
    const all = count && { ...count, ...plus(count, world.state.spentElsewhere) };
    world.set('sharedSpending', all ? { ...all, topPriority, costToFinish: toFinish } : null);
  }

  function followSettings(): void {
    count = hasSharedLimit(settings.for()) ? (count ?? newCount()) : undefined;
    publish();
  }

  runs.on('changed', (run) => {
    const spending = spendingOf(run.state);
    const before = counted.get(run) ?? spending;
    counted.set(run, spending);
    if (!count) return;
    for (const figure of figures) {
      if (spending[figure] > before[figure])
        count = { ...count, [figure]: count[figure] + spending[figure] - before[figure] };
    }
    publish();
  });
  // Ahead of the runs, which must not meet a new limit without its count.
  settings.prependListener('changed', followSettings);
  followSettings();
  world.on('changed', (key) => key === 'spentElsewhere' && publish());
  host.onClose(save);

  commands.add('budget.own', { input: z.object({}) }, () => plus(count ?? nothingSpent));
  commands.add('budget.reset', { input: z.object({}), cli: true }, () => {
    count &&= newCount();
    document.save({ count });
    publish();
  });
  commands.add('budget.read', { input: z.object({ runId: z.string().optional() }), cli: true }, ({ runId }) => {
    const all = world.state.sharedSpending;
    if (runId === undefined) return all ? spendingGauges('budget.all', all, settings.for()) : [];
    const run = runs.get(runId);
    return gaugesOf(run.state, run.settings, world.state.sharedSpending, Date.now());
  });
};

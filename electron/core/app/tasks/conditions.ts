import type { Run, World } from '../../engine/types';
import { gaugesOf, shareOf, spendingGauges } from '../../features/budget/gauges';
import type { Settings } from '../../settings/schema';
import type { Conditions } from './scheduler';

const [duskHour, dawnHour] = [18, 6];

/** The user said that they are away, or has left in the evening. A lunch break is no night. */
export function isNight(settings: Settings, { away }: Partial<World>, now: number): boolean {
  const hour = new Date(now).getHours();
  return away === true && (settings.away === 'on' || hour >= duskHour || hour < dawnHour);
}

function isAtPlanLimit(run: Run, settings: Settings, now: number): boolean {
  const { stop } = run.limits;
  const isInReserve = gaugesOf(run, settings, null, now).some(
    (gauge) => gauge.unit === 'plan' && gauge.resetsAt !== undefined && shareOf(gauge) >= 1,
  );
  return isInReserve || (stop?.trouble === 'rate-limit' && (stop.resumeAt ?? 0) > now);
}

function haltOf(runs: Run[], settings: Settings, world: Partial<World>, now: number): Conditions['halt'] {
  if (world.settings?.unreadable?.some(({ project }) => project === undefined)) return 'settings';
  const gauges = world.sharedSpending ? spendingGauges('budget.all', world.sharedSpending, settings) : [];
  const isSpent = gauges.some((gauge) => gauge.unit !== 'handoffs' && shareOf(gauge) >= 1);
  if (isSpent && settings['budget.all.action'] !== 'notify') return 'budget';
  return runs.some((run) => isAtPlanLimit(run, settings, now)) ? 'plan' : undefined;
}

export function conditionsOf(runs: Run[], settings: Settings, world: Partial<World>, now: number): Conditions {
  const time = settings['budget.all.stopBy'];
  return {
    now,
    parallel: settings['tasks.parallel'],
    isUnderPressure: (world.pressure?.length ?? 0) > 0,
    halt: haltOf(runs, settings, world, now),
    stopBy: time === null ? undefined : { time, since: world.sharedSpending?.since ?? 0 },
  };
}

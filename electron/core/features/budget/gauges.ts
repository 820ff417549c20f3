import type { Run } from '../../engine/types';
import { formatDuration, formatPercent, formatUsd, hour } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { PlanWindow } from '../../run/agent/events';
import { runCostUsd } from '../../run/usage/selectors';
import type { Settings } from '../../settings/schema';
import type { SharedSpending, Spending } from './state';

type Unit = 'usd' | 'hours' | 'handoffs' | 'plan' | 'time';

export interface Gauge {
  /** The setting that holds the limit. */
  key: keyof typeof labels;
  unit: Unit;
  used: number;
  limit: number;
  /** Set aside for finishing. */
  reserved?: number;
  /** When it empties by itself. */
  resetsAt?: number;
}

export const warningShare = 0.8;

const labels = {
  'budget.usd': phrase('Cost of this run'),
  'budget.hours': phrase('Working time of this run'),
  'budget.handoffs': phrase('Handoffs of this run'),
  'budget.all.usd': phrase('Cost of all runs'),
  'budget.all.hours': phrase('Working time of all runs'),
  'budget.all.handoffs': phrase('Handoffs of all runs'),
  'budget.all.reserveFiveHour': phrase('Five-hour usage'),
  'budget.all.reserveWeekly': phrase('Weekly usage'),
  'budget.all.stopBy': phrase('Stop by'),
};

const formats: Record<Unit, (amount: number) => string> = {
  usd: formatUsd,
  hours: (hours) => formatDuration(hours * hour),
  handoffs: String,
  plan: formatPercent,
  time: (at) => new Date(at).toTimeString().slice(0, 5),
};

export const isShared = ({ key }: Gauge): boolean => key.startsWith('budget.all.');
export const labelOf = ({ key }: Gauge): Phrase => labels[key];
export const formatAmount = ({ unit }: Gauge, amount: number): string => formats[unit](amount);
export const shareOf = ({ unit, used, limit }: Gauge): number =>
  unit === 'time' ? Number(used >= limit) : used / limit;

export const committedShareOf = (gauge: Gauge): number => shareOf(gauge) + (gauge.reserved ?? 0) / gauge.limit;

export const readingOf = (gauge: Gauge): Phrase =>
  gauge.unit === 'time'
    ? phrase('{{time}}', { time: formatAmount(gauge, gauge.limit) })
    : phrase('{{used}} of {{limit}}', {
        used: formatAmount(gauge, gauge.used),
        limit: formatAmount(gauge, gauge.limit),
      });

export const describeGauge = (gauge: Gauge): Phrase =>
  phrase('{{label}}: {{reading}}', { label: labelOf(gauge), reading: readingOf(gauge) });

export const hasSharedLimit = (settings: Settings): boolean =>
  Object.keys(labels).some((key) => key.startsWith('budget.all.') && settings[key as Gauge['key']] !== null);

export const spendingOf = (run: Run): Spending => ({
  usd: runCostUsd(run) ?? 0,
  workedMs: run.budget.workedMs,
  handoffs: run.renewal.handoffs,
});

export function spendingGauges(scope: 'budget' | 'budget.all', spending: Spending, settings: Settings): Gauge[] {
  const amounts = { usd: spending.usd, hours: spending.workedMs / hour, handoffs: spending.handoffs };
  return (['usd', 'hours', 'handoffs'] as const).flatMap((unit) => {
    const key = `${scope}.${unit}` as const;
    const limit = settings[key];
    return limit === null ? [] : [{ key, unit, used: amounts[unit], limit }];
  });
}

/** Every limit that is set for this run. */
export function gaugesOf(
  run: Run,
  settings: Settings,
  shared: SharedSpending | null | undefined,
  now: number,
): Gauge[] {
  function plan(key: 'budget.all.reserveFiveHour' | 'budget.all.reserveWeekly', window?: PlanWindow): Gauge[] {
    const reserve = settings[key];
    if (reserve === null || !window || (window.resetsAt ?? Infinity) <= now) return [];
    return [{ key, unit: 'plan', used: window.percent, limit: 100 - reserve, resetsAt: window.resetsAt }];
  }
  const { stopBy } = run.budget;
  return [
    ...spendingGauges('budget', spendingOf(run), settings),
    ...(shared ? spendingGauges('budget.all', shared, settings) : []),
    ...plan('budget.all.reserveWeekly', run.usage.plan?.weekly),
    ...plan('budget.all.reserveFiveHour', run.usage.plan?.fiveHour),
    ...(stopBy
      ? [{ key: 'budget.all.stopBy', unit: 'time', used: Math.min(now, stopBy.at), limit: stopBy.at } as const]
      : []),
  ];
}

import { type Phrase, phrase } from '../../phrase';
import type { Question } from '../../run/inbox/feature';
import { committedShareOf, describeGauge, formatAmount, type Gauge, isShared } from './gauges';
import type { Stop } from './state';

export const budgetId = 'budget';

/** Half as much again, rounded up to what the setting takes. */
export function raisedLimit({ unit, used, limit }: Gauge): number {
  const steps = unit === 'handoffs' ? 1 : 100;
  return Math.ceil(Math.max(used, limit) * 1.5 * steps) / steps;
}

export function stopTitle(gauge: Gauge): Phrase {
  if (gauge.unit === 'time')
    return phrase('Paused at {{time}}, the stop time', { time: formatAmount(gauge, gauge.limit) });
  return committedShareOf(gauge) < 1
    ? phrase('Paused for a run with a higher priority')
    : phrase('Paused at its budget');
}

export const goOnLabel = (gauge: Gauge): Phrase =>
  isShared(gauge)
    ? phrase('Let this run go on')
    : phrase('Raise to {{limit}}', { limit: formatAmount(gauge, raisedLimit(gauge)) });

export const budgetQuestion = ({ gauge }: Stop, blocking: boolean): Question => ({
  id: budgetId,
  topic: budgetId,
  kind: 'confirmation',
  blocking,
  title: stopTitle(gauge),
  detail: describeGauge(gauge),
  options: [
    { id: 'go-on', label: goOnLabel(gauge), tone: 'primary' },
    { id: 'pause', label: blocking ? phrase('Write the notes and pause') : phrase('Stay paused') },
  ],
});

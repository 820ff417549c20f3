import { formatUsd } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { outcomeNames } from '../../run/outcome/selectors';
import { outcomes } from '../../run/outcome/types';
import type { Report, RunReport } from './types';

const isDoubtful = ({ outcome, flags }: RunReport): boolean =>
  outcome !== null && (outcome !== 'done' || flags.length > 0);

export function headline({ needs, runs }: Report): Phrase {
  if (needs.length > 1) return phrase('{{n}} things need you', { n: needs.length });
  if (needs.length === 1) return phrase('One thing needs you');
  return runs.some(isDoubtful) ? phrase('Some work needs your review') : phrase('Nothing needs you');
}

/** `Failing: 1 · Done: 2`, and the runs that have no outcome yet. */
export function tally({ runs }: Report): Phrase {
  const count = (label: Phrase, isOne: (run: RunReport) => boolean): Phrase[] =>
    runs.some(isOne) ? [phrase('{{label}}: {{n}}', { label, n: runs.filter(isOne).length })] : [];
  const [first = phrase('No run was at work'), ...rest] = [
    ...outcomes.flatMap((outcome) => count(outcomeNames[outcome], (run) => run.outcome === outcome)),
    ...count(phrase('Under way'), ({ outcome }) => outcome === null),
    ...count(phrase('With flags'), ({ flags }) => flags.length > 0),
  ];
  return rest.reduce((before, after) => phrase('{{before}} · {{after}}', { before, after }), first);
}

export const gist = (report: Report): Phrase =>
  phrase('{{tally}}. Cost: {{cost}}.', { tally: tally(report), cost: formatUsd(report.totals.costUsd) });

/** The most pressing first. */
export function byOutcome(runs: RunReport[]): RunReport[] {
  const rank = ({ outcome }: RunReport): number => (outcome ? outcomes.indexOf(outcome) : outcomes.length);
  return runs.toSorted((a, b) => rank(a) - rank(b) || b.flags.length - a.flags.length);
}

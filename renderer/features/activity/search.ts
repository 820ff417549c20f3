import type { CallEntry } from '@core/view';
import { outcomeLooks } from './outcomes';

/** The calls that hold every word of `query`, newest first. Patterns spare a lower-case copy of each call at each key. */
export function search(calls: CallEntry[], query: string): CallEntry[] {
  let found = calls;
  for (const word of query.match(/\S+/g) ?? []) {
    const pattern = new RegExp(word.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i');
    const outcomes = Object.entries(outcomeLooks).flatMap(([outcome, { name }]) =>
      pattern.test(name()) ? outcome : [],
    );
    found = found.filter(
      ({ tool, summary, detail, outcome }) =>
        pattern.test(summary) || pattern.test(tool) || pattern.test(detail ?? '') || outcomes.includes(outcome),
    );
  }
  return found.toReversed();
}

import type { JournalEntry } from '../../engine/types';

export type CallEntry = Extract<JournalEntry, { kind: 'tool' }>;

export interface Trouble {
  latest: CallEntry;
  times: number;
}

/** Calls that failed or were refused and have not gone through since, newest first, with repeats counted as one. */
export function troubles(calls: readonly CallEntry[]): Trouble[] {
  const open = new Map<string, Trouble>();
  // Lets the great mass of calls pass without a key being built for each.
  const troubled = new Set<string>();
  for (const call of calls) {
    if (call.outcome !== 'ok') troubled.add(call.summary);
    else if (!troubled.has(call.summary)) continue;
    const key = `${call.tool} ${call.summary}`;
    const times = (open.get(key)?.times ?? 0) + 1;
    open.delete(key);
    if (call.outcome !== 'ok') open.set(key, { latest: call, times });
  }
  return [...open.values()].toReversed();
}

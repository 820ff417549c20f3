import type { Threshold } from '../../settings/fields';

/**
 * Claude Code compacts about 33k tokens short of the usable window. The handoff starts before that, and since it holds
 * compaction off, those 33k are room to write the notes in.
 */
const ceilingMargin = 40_000;

export const highestThreshold = (window: number): number => Math.max(window - ceilingMargin, window / 2);

/** `threshold` in tokens, kept below auto-compaction. Unknown for a percentage of an unknown window. */
export function tokensAt(threshold: Threshold, window: number | undefined): number | undefined {
  if (window === undefined) return 'tokens' in threshold ? threshold.tokens : undefined;
  const wanted = 'tokens' in threshold ? threshold.tokens : (window * threshold.percent) / 100;
  return Math.min(wanted, highestThreshold(window));
}

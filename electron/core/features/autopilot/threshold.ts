import type { Run } from '../../engine/types';
import type { Threshold } from '../../settings/fields';
import type { Settings } from '../../settings/schema';

/**
 * Claude Code compacts about 33k tokens short of the usable window. The handoff starts before that, and since it holds
 * compaction off, those 33k are room to write the notes in.
 */
const ceilingMargin = 40_000;
/** What a fresh context may use beyond its first request, however low the threshold. */
const freshRoom = 20_000;

/** `threshold` in tokens, kept below auto-compaction. Unknown for a percentage of an unknown window. */
export function tokensAt(threshold: Threshold, window: number | undefined): number | undefined {
  if (window === undefined) return 'tokens' in threshold ? threshold.tokens : undefined;
  const wanted = 'tokens' in threshold ? threshold.tokens : (window * threshold.percent) / 100;
  return Math.min(wanted, Math.max(window - ceilingMargin, window / 2));
}

/** The context size at which the next automatic handoff starts; none if there will be none. */
export function thresholdTokens({ autopilot, usage }: Run, settings: Settings): number | undefined {
  const threshold = autopilot.imposed ?? (settings['autopilot.enabled'] ? settings['autopilot.threshold'] : undefined);
  if (!threshold || autopilot.paused || autopilot.calledOff) return undefined;
  const configured = tokensAt(threshold, usage.window);
  if (configured === undefined) return undefined;
  // A first request of over half the window is work, not reading in.
  const readIn = Math.min(usage.firstTokens ?? 0, (usage.window ?? Infinity) / 2);
  const floor = Math.max(autopilot.completed > 0 ? readIn + freshRoom : 0, autopilot.snoozedTo ?? 0);
  return tokensAt({ tokens: Math.max(configured, floor) }, usage.window);
}

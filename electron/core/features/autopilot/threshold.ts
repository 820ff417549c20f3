import type { Run } from '../../engine/types';
import { tokensAt } from '../../run/usage/threshold';
import type { Settings } from '../../settings/schema';

/** What a fresh context may use beyond its first request, however low the threshold. */
const freshRoom = 20_000;

/** The context size at which the next automatic handoff starts; none if there will be none. */
export function thresholdTokens({ autopilot, renewal, usage }: Run, settings: Settings): number | undefined {
  const threshold =
    renewal.imposedThreshold ?? (settings['autopilot.enabled'] ? settings['autopilot.threshold'] : undefined);
  if (!threshold || autopilot.paused || autopilot.calledOff) return undefined;
  const configured = tokensAt(threshold, usage.window);
  if (configured === undefined) return undefined;
  // A first request of over half the window is work, not reading in.
  const readIn = Math.min(usage.firstTokens ?? 0, (usage.window ?? Infinity) / 2);
  const floor = Math.max(renewal.handoffs > 0 ? readIn + freshRoom : 0, autopilot.snoozedTo ?? 0);
  return tokensAt({ tokens: Math.max(configured, floor) }, usage.window);
}

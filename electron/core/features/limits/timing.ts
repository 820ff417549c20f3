import { minute, second } from '../../format';
import type { PlanUsage } from '../../run/agent/events';

/** Claude Code may go on by itself at a reset, so it gets this long to do so. */
const afterReset = 2 * minute;
const longestBackOff = 15 * minute;
const staggerSeconds = 30;

/** A delay of each run's own, so that runs stopped by one limit do not all return at once. */
export const staggerOf = (runId: string): number =>
  ((Number.parseInt(runId.slice(-6), 36) || 0) % staggerSeconds) * second;

export const backOff = (failures: number): number => Math.min(minute * 2 ** (failures - 1), longestBackOff);

export const planReset = (plan: PlanUsage | undefined, now: number): number | undefined =>
  [plan?.weekly, plan?.fiveHour].find((window) => window && window.percent >= 100 && (window.resetsAt ?? 0) > now)
    ?.resetsAt;

/** A reset that has passed is believed once. If the limit still stands after that, the back-off takes over. */
export const resumeAfter = (reset: number | undefined, failures: number, now: number): number =>
  reset !== undefined && (reset > now || failures === 1) ? reset + afterReset : now + backOff(failures);

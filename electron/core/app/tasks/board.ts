import { reviewRoute } from '../review/route';
import type { Route } from '../route';
import type { RunView } from '../run-view';
import type { TaskView } from './view';

/** In the order of the page: outcomes first. */
export const lanes = ['ready', 'stuck', 'proposed', 'active', 'queued', 'merged', 'discarded'] as const;
export type Lane = (typeof lanes)[number];

export function laneOf({ stage, state, obstacle, proposedBy }: TaskView): Lane {
  if (stage === 'resting') return state === 'ready' && !obstacle ? 'ready' : 'stuck';
  if (stage === 'queued') return proposedBy ? 'proposed' : 'queued';
  return stage === 'merged' || stage === 'discarded' ? stage : 'active';
}

/** In the user's order, but for the closed ones, of which the latest comes first. */
export function tasksIn(tasks: readonly TaskView[], lane: Lane): TaskView[] {
  const found = tasks.filter((task) => laneOf(task) === lane);
  return lane === 'merged' || lane === 'discarded' ? found.toSorted((a, b) => b.since - a.since) : found;
}

export const waitsForUser = (task: TaskView): boolean => ['ready', 'stuck', 'proposed'].includes(laneOf(task));

/** The task's own changes, up to the commit that its result is about. */
export function reviewOf({ runId, site, result }: TaskView): Route | undefined {
  if (!runId || !site || !result?.commit || result.size?.files === 0) return undefined;
  return reviewRoute(runId, { commit: result.commit, base: site.base });
}

/** The review that follows the task `afterId` down the page, and then from the top again. */
export function nextReview(tasks: readonly TaskView[], afterId?: string): Route | undefined {
  const waiting = [...tasksIn(tasks, 'ready'), ...tasksIn(tasks, 'stuck')];
  const index = waiting.findIndex(({ id }) => id === afterId);
  return [...waiting.slice(index + 1), ...waiting.slice(0, Math.max(index, 0))].map(reviewOf).find(Boolean);
}

/** Once a task's run has ended, the task stands for it in every list but the history. */
export const isListedAsRun = ({ assignment, summary }: RunView): boolean =>
  summary.state !== 'exited' || assignment.task === undefined;

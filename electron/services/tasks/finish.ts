import { existsSync } from 'node:fs';
import { checkOf, resultOf } from '@core/app/tasks/runs';
import type { Site, Task } from '@core/app/tasks/types';
import { phrase, Refusal } from '@core/phrase';
import { runCostUsd } from '@core/run/usage/selectors';
import type { RunHandle } from '../../host/run-handle';
import type { Desk } from './desk';
import { headRef } from './repository';
import { runCheck } from './shell';
import { baseOf, commitWork, hasWorktree, keptRef, removeWorktree, sizeOf } from './worktree';

/** Gives a task whose run is at rest its result. A commit that the run's own check has not seen is checked here. */
export async function finish(desk: Desk, task: Task, site: Site, run: RunHandle, signal: AbortSignal): Promise<void> {
  const repository = desk.repositoryOf(task);
  const commit = await commitWork(repository, task, site);
  if (!hasWorktree(site)) {
    throw new Refusal(phrase('Its worktree was removed. Retry makes a new one, with all that was committed.'));
  }
  const base = await baseOf(repository, task, site, commit);
  const size = await sizeOf(repository, base, commit);
  const needsCheck = !run.state.task.rest?.cutShort && size?.files !== 0;
  const check =
    checkOf(run.state, commit) ??
    (needsCheck ? await runCheck(desk, { task, site, worktree: site.worktree, signal }) : undefined);
  signal.throwIfAborted();
  // The user may have taken the run up again meanwhile.
  if (!run.state.task.rest) return;
  const result = resultOf(run.state, { commit, size }, check);
  desk.apply(task.id, { type: 'rested', result, base, costUsd: runCostUsd(run.state) });
}

/** Removes a closed task's worktree and branch. All that they held stays under its kept ref. */
export async function clearWorktree(desk: Desk, task: Task, site: Site): Promise<void> {
  const repository = desk.repositoryOf(task);
  if (!existsSync(task.checkout))
    throw new Refusal(phrase('There is no folder at {{folder}}.', { folder: task.checkout }));
  const commit = await commitWork(repository, task, site);
  // First, so that a worktree that is half removed is never taken for the user's own deletions.
  desk.apply(task.id, { type: 'vacated' });
  await removeWorktree(repository, site.worktree);
  const holdsMore = task.stage === 'merged' && commit !== task.landing?.commit;
  if (!holdsMore && !(await repository.checkoutOf(site.branch))) {
    await repository.run(['update-ref', '-d', headRef(site.branch), commit]);
  }
  // Its cards are about work that is closed. The run stays in the history.
  if (task.runId) desk.host.runs.dismiss(task.runId);
  desk.apply(task.id, { type: 'cleared', how: 'worktree' });
}

export async function forgetWork(desk: Desk, task: Task): Promise<void> {
  if (task.site && existsSync(task.checkout))
    await desk.repositoryOf(task).run(['update-ref', '-d', keptRef(task.site)]);
  desk.apply(task.id, { type: 'cleared', how: 'all' });
}

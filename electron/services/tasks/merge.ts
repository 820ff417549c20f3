import { endOf } from '@core/app/tasks/runs';
import type { Landing, Obstacle, Site, Task } from '@core/app/tasks/types';
import { excerpt } from '@core/format';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { describeCheck } from '@core/run/outcome/selectors';
import type { Desk } from './desk';
import { headRef, type Repository } from './repository';
import { hasCheck, runCheck, runSetup } from './shell';
import { commitWork, makeWorktree, removeWorktree } from './worktree';

/** How often the target may move during the check before the user is told. */
const maxTries = 3;

class Obstructed extends Refusal {
  readonly obstacle: Obstacle;

  constructor(kind: Obstacle['kind'], { id }: Task, reason: Phrase, detail: string) {
    const values = { reason, id };
    super(phrase('{{reason}} Nothing was changed. To have the agent resolve it: sentinel task retry {{id}}', values));
    this.obstacle = { kind, reason, detail };
  }
}

const trialFolder = ({ worktree }: Site): string => `${worktree}.merge`;

/** Made in git's database alone: no work tree, index or branch is touched. */
async function mergedCommit(
  repository: Repository,
  task: Task,
  base: string,
  ends: Omit<Landing, 'to'>,
  squash: boolean,
): Promise<string> {
  const { from, commit } = ends;
  const env = await repository.identity();
  // With the base as a parent, only the task's own changes count, even after a squash or a rebase.
  const ours = await repository.run(['commit-tree', `${from}^{tree}`, '-p', from, '-p', base, '-m', 'Base'], { env });
  const merge = ['merge-tree', '--write-tree', '--name-only', '-z', ours, commit];
  const [tree = '', ...notes] = await repository.fields(merge, { accept: [1] });
  if (notes.length > 0) {
    const files = notes.slice(0, notes.indexOf(''));
    const values = { id: task.id, target: task.target, files: excerpt(files.join(', '), 200) };
    throw new Obstructed(
      'conflict',
      task,
      phrase('{{id}} conflicts with {{target}} in {{files}}.', values),
      files.join('\n'),
    );
  }
  if (tree === (await repository.run(['rev-parse', `${from}^{tree}`]))) return from;
  const signs = (await repository.run(['config', '--bool', 'commit.gpgSign'], { accept: [1] })) === 'true';
  const options = ['-p', from, ...(squash ? [] : ['-p', commit]), ...(signs ? ['-S'] : [])];
  return repository.run(['commit-tree', tree, ...options], { env, input: `${task.title}\n` });
}

async function requirePass(desk: Desk, task: Task, site: Site, commit: string, signal: AbortSignal): Promise<void> {
  if (!hasCheck(desk, task)) return;
  const [repository, folder] = [desk.repositoryOf(task), trialFolder(site)];
  const occasion = { task, site, worktree: folder, signal };
  const red = (reason: Phrase, output: string): Obstructed =>
    new Obstructed(
      'red',
      task,
      phrase('Merged with {{target}}: {{reason}}', { target: task.target, reason }),
      endOf(output),
    );
  try {
    await makeWorktree(repository, folder, commit, task);
    const failure = await runSetup(desk, occasion);
    if (failure) throw red(failure.reason, failure.output);
    const check = await runCheck(desk, occasion);
    if (check && !check.passed) throw red(describeCheck(check), check.output);
  } finally {
    await removeWorktree(repository, folder);
  }
}

/** Only ever forwards, and with its work tree where it has one. Says whether the target now holds the result. */
async function land(repository: Repository, { target }: Task, { from, to }: Landing): Promise<boolean> {
  const tip = await repository.tipOf(target);
  if (to === from) return tip === from;
  if (tip !== from) return repository.contains(tip, to);
  const checkout = await repository.checkoutOf(target);
  const forward = ['merge', '--quiet', '--ff-only', '--no-squash', '--no-autostash', '--no-overwrite-ignore', to];
  // Unlike update-ref, a fetch refuses a branch that is checked out or being rebased anywhere.
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '.'];
  try {
    await (checkout ? repository.at(checkout).run(forward) : repository.run([...fetch, `${to}:${headRef(target)}`]));
  } catch (error) {
    const values = { target, cause: excerpt((error as Error).message, 400) };
    throw new Refusal(phrase('{{target}} was not moved, and your own work is as it was. {{cause}}', values));
  }
  return repository.contains(await repository.tipOf(target), to);
}

async function mergeOnto(desk: Desk, task: Task, site: Site, squash: boolean, signal: AbortSignal): Promise<string> {
  const repository = desk.repositoryOf(task);
  const first = desk.backlog.tasks.find(({ id }) => id === task.after);
  if (first && first.stage !== 'merged' && first.stage !== 'discarded') {
    throw new Refusal(phrase('{{id}} builds on {{first}}. Merge that one first.', { id: task.id, first: first.id }));
  }
  const commit = await commitWork(repository, task, site);
  for (let tries = 0; tries < maxTries; tries++) {
    signal.throwIfAborted();
    const from = await repository.tipOf(task.target);
    if (!squash && first?.stage !== 'merged' && !(await repository.contains(from, site.base))) {
      const values = { id: task.id, target: task.target };
      throw new Refusal(phrase('{{target}} lacks the commit that {{id}} started from, so it takes a squash.', values));
    }
    const to = await mergedCommit(repository, task, site.base, { from, commit }, squash);
    if (to !== from) await requirePass(desk, task, site, to, signal);
    const landing = { from, to, commit };
    desk.apply(task.id, { type: 'mergePassed', landing });
    if (await land(repository, task, landing)) return to;
  }
  throw new Refusal(phrase('{{target}} keeps moving. Nothing was changed.', { target: task.target }));
}

export async function merge(desk: Desk, task: Task, site: Site, squash: boolean, signal: AbortSignal): Promise<string> {
  const commit = await mergeOnto(desk, task, site, squash, signal).catch((error: unknown) => {
    desk.apply(task.id, { type: 'mergeFailed', obstacle: error instanceof Obstructed ? error.obstacle : undefined });
    throw error;
  });
  desk.apply(task.id, { type: 'merged' });
  return commit;
}

/** After a restart, a merge that had passed its check is finished, and any other is as if it had not begun. */
export async function recoverMerge(desk: Desk, task: Task, site: Site): Promise<void> {
  const repository = desk.repositoryOf(task);
  await removeWorktree(repository, trialFolder(site));
  const hasLanded = task.landing && (await land(repository, task, task.landing).catch(() => false));
  desk.apply(task.id, { type: hasLanded ? 'merged' : 'mergeFailed' });
}

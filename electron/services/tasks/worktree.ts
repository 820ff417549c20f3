import { constants, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { cp, lstat, readdir, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Site, Task, TaskResult } from '@core/app/tasks/types';
import { phrase, Refusal } from '@core/phrase';
import { asFields } from '../../system/git';
import { keepOutOfCommits } from '../../system/git-excludes';
import { outlastingLocks } from '../../system/windows-files';
import { headRef, type Repository } from './repository';

const localSettings = '.claude/settings.local.json';

/** Keeps the task's last commit, whatever becomes of its branch. */
export const keptRef = ({ branch }: Site): string => `refs/sentinel/tasks/${branch.split('/').at(-1)}`;

/** Where the project lies in a worktree of its repository. */
export const projectIn = (worktree: string, { checkout, project }: Task): string =>
  join(worktree, relative(checkout, project));

/** Refuses a folder that git no longer knows: what it holds could be neither committed nor safely replaced. */
export function hasWorktree({ worktree, progress }: Site): boolean {
  if (progress === 'absent' || !existsSync(worktree) || readdirSync(worktree).length === 0) return false;
  if (existsSync(join(worktree, '.git'))) return true;
  throw new Refusal(
    phrase('{{folder}} is no longer a worktree. Save what you need from it, and remove it.', { folder: worktree }),
  );
}

const lastCommit = async (repository: Repository, site: Site): Promise<string> =>
  (await repository.commitOf(headRef(site.branch))) ?? (await repository.commitOf(keptRef(site))) ?? site.base;

/** Never `git worktree prune`, which would also drop the user's worktrees on a drive that is unplugged. */
export async function removeWorktree(repository: Repository, worktree: string): Promise<void> {
  await outlastingLocks(() => rm(worktree, { recursive: true, force: true, maxRetries: 3 }));
  await repository.run(['worktree', 'remove', '--force', '--force', worktree], { accept: [128] });
}

/** As in Claude Code: only what `.worktreeinclude` names and git ignores. Here it must be ignored in the copy too. */
async function copyIncluded(repository: Repository, worktree: string, task: Task): Promise<void> {
  const list = join(repository.folder, '.worktreeinclude');
  const untracked = (...args: string[]) => repository.fields(['ls-files', '-z', '--others', ...args]);
  const named = existsSync(list) ? await untracked('--ignored', `--exclude-from=${list}`) : [];
  const settings = await untracked('--', `:(literal)${join(relative(task.checkout, task.project), localSettings)}`);
  for (const path of settings) keepOutOfCommits(worktree, path);
  const input = asFields([...named, ...settings]);
  if (!input) return;
  for (const path of await repository.at(worktree).fields(['check-ignore', '-z', '--stdin'], { input, accept: [1] })) {
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
    await cp(join(repository.folder, path), join(worktree, path), options);
  }
}

/** Starts afresh, since an earlier try may have been cut off. `revision` is a branch's name, or a commit. */
export async function makeWorktree(
  repository: Repository,
  worktree: string,
  revision: string,
  task: Task,
): Promise<void> {
  await removeWorktree(repository, worktree);
  await repository.run(['worktree', 'add', '--quiet', worktree, revision]);
  await copyIncluded(repository, worktree, task);
  if (!existsSync(projectIn(worktree, task))) {
    throw new Refusal(phrase('Nothing in {{project}} is committed yet.', { project: task.project }));
  }
}

/** Brings back a branch that was removed, and gives its tip. */
export async function ensureBranch(repository: Repository, site: Site): Promise<string> {
  const tip = await repository.commitOf(headRef(site.branch));
  if (tip) return tip;
  const commit = await lastCommit(repository, site);
  await repository.run(['update-ref', headRef(site.branch), commit, '']);
  return commit;
}

/** A sandbox keeps empty, read-only files in the place of those that it protects, for as long as a command runs. */
function isPlaceholder(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.size === 0 && (stats.mode & 0o222) === 0;
}

async function returnToBranch(tree: Repository, { branch }: Site): Promise<void> {
  if ((await tree.branch()) === branch) return;
  if (!(await tree.contains('HEAD', headRef(branch))) || (await tree.checkoutOf(branch))) {
    throw new Refusal(
      phrase('The worktree {{folder}} has left the branch {{branch}}.', { folder: tree.folder, branch }),
    );
  }
  await tree.run(['checkout', '--quiet', '-B', branch]);
}

async function requireResolved(tree: Repository): Promise<void> {
  const unmerged = await tree.fields(['diff', '-z', '--name-only', '--diff-filter=U']);
  const isMarked = (path: string): boolean =>
    lstatSync(path, { throwIfNoEntry: false })?.isFile() === true && /^<{7} /m.test(readFileSync(path, 'utf8'));
  const file = unmerged.find((path) => isMarked(join(tree.folder, path)));
  if (file) throw new Refusal(phrase('A conflict in {{file}} is not resolved.', { file }));
}

async function commitLeftovers(tree: Repository, task: Task): Promise<void> {
  const untracked = await tree.fields(['ls-files', '-z', '--others', '--exclude-standard']);
  const nested = untracked.find((path) => path.endsWith('/'));
  if (nested) {
    const folder = join(tree.folder, nested);
    throw new Refusal(phrase('{{folder}} is a repository of its own, which a commit cannot hold.', { folder }));
  }
  const input = asFields(untracked.filter((path) => !isPlaceholder(join(tree.folder, path))));
  await tree.run(['add', '--update']);
  if (input) await tree.run(['update-index', '--add', '-z', '--stdin'], { input });
  const staged = await tree.run(['diff', '--cached', '--name-only']);
  if (!staged && !(await tree.commitOf('MERGE_HEAD'))) return;
  await tree.run(['commit', '--quiet', '--no-gpg-sign', `--message=${task.title}`], { env: await tree.identity() });
}

/** Commits what is left in the worktree, if that is still there, and gives the branch's tip. */
export async function commitWork(repository: Repository, task: Task, site: Site): Promise<string> {
  await ensureBranch(repository, site);
  if (hasWorktree(site)) {
    const tree = repository.at(site.worktree);
    await returnToBranch(tree, site);
    if (task.stage !== 'discarded') await requireResolved(tree);
    await commitLeftovers(tree, task);
  }
  const commit = await repository.tipOf(site.branch);
  await repository.run(['update-ref', keptRef(site), commit]);
  return commit;
}

/** The recorded base, or a later commit of the target that the agent has merged in. */
export async function baseOf(repository: Repository, task: Task, site: Site, commit: string): Promise<string> {
  const shared = await repository.run(['merge-base', headRef(task.target), commit], { accept: [1, 128] });
  return shared && !(await repository.contains(site.base, shared)) ? shared : site.base;
}

export async function sizeOf(repository: Repository, base: string, commit: string): Promise<TaskResult['size']> {
  const summary = await repository.run(['diff', '--shortstat', base, commit, '--'], { env: { LC_ALL: 'C' } });
  const count = (word: string): number => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0);
  return { files: count('file'), added: count('insertion'), removed: count('deletion') };
}

/** Links are not followed, and what vanishes meanwhile counts as nothing. */
export async function bytesIn(folder: string): Promise<number> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => !entry.isDirectory());
  const stats = await Promise.all(files.map(({ name }) => lstat(join(folder, name)).catch(() => undefined)));
  let bytes = stats.reduce((sum, file) => sum + (file?.size ?? 0), 0);
  for (const entry of entries) if (entry.isDirectory()) bytes += await bytesIn(join(folder, entry.name));
  return bytes;
}

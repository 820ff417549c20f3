import { realpathSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Origin } from '@core/app/tasks/backlog';
import { minute } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import type { Env } from '../../system/environment';
import { fieldsOf, type Git, type GitOptions } from '../../system/git';

/** A checkout of a large repository takes its time, and must not be cut off halfway. */
const timeout = 30 * minute;
/** A hook can be a file of the project, which an agent wrote and nobody has read. */
const withoutHooks = { 'core.hooksPath': devNull, 'gc.auto': '0', 'maintenance.auto': 'false' };
const [name, email] = ['Sentinel', 'sentinel@localhost'];

export const headRef = (branch: string): string => `refs/heads/${branch}`;

/** Git in one work tree. */
export class Repository {
  readonly folder: string;
  readonly #git: Git;

  constructor(git: Git, folder: string) {
    this.#git = git;
    this.folder = folder;
  }

  at(folder: string): Repository {
    return new Repository(this.#git, folder);
  }

  async run(args: string[], options?: GitOptions): Promise<string> {
    return (await this.#git.text(this.folder, args, { timeout, config: withoutHooks, ...options })).replace(/\n$/, '');
  }

  async fields(args: string[], options?: GitOptions): Promise<string[]> {
    return fieldsOf(await this.run(args, options));
  }

  async commitOf(revision: string): Promise<string | undefined> {
    return (await this.run(['rev-parse', '--verify', '--quiet', `${revision}^{commit}`], { accept: [1] })) || undefined;
  }

  async tipOf(branch: string): Promise<string> {
    const tip = await this.commitOf(headRef(branch));
    if (!tip) throw new Refusal(phrase('The branch {{branch}} is gone. Put it back, then try again.', { branch }));
    return tip;
  }

  /** Undefined on a detached HEAD. */
  async branch(): Promise<string | undefined> {
    return (
      (await this.run(['symbolic-ref', '--quiet', 'HEAD'], { accept: [1] })).slice(headRef('').length) || undefined
    );
  }

  async contains(commit: string, ancestor: string): Promise<boolean> {
    return (await this.run(['rev-list', '--max-count=1', ancestor, `^${commit}`, '--'])) === '';
  }

  /** The work tree in which the branch is checked out. */
  async checkoutOf(branch: string): Promise<string | undefined> {
    const fields = await this.fields(['worktree', 'list', '--porcelain', '-z']);
    const before = fields.slice(0, fields.indexOf(`branch ${headRef(branch)}`) + 1);
    return before.findLast((field) => field.startsWith('worktree '))?.slice('worktree '.length);
  }

  /** Commits are the user's, unless git does not know who that is. */
  identity(): Promise<Env> {
    const own = {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    };
    return this.run(['var', 'GIT_COMMITTER_IDENT']).then(
      () => ({}),
      () => own,
    );
  }
}

/** Where a task of this project would start. Refuses a folder that has no branch to start from. */
export async function originOf(git: Git, project: string): Promise<Origin> {
  const repository = new Repository(git, project);
  const top = await repository.run(['rev-parse', '--show-toplevel'], { accept: [128] });
  if (!top) throw new Refusal(phrase('Tasks need a git repository, and {{project}} is in none.', { project }));
  if (!(await repository.commitOf('HEAD'))) {
    throw new Refusal(phrase('{{project}} has no commit yet. Make one for tasks to start from.', { project }));
  }
  const target = await repository.branch();
  if (!target) {
    throw new Refusal(phrase('{{project}} is on no branch. Check out the one that tasks are for.', { project }));
  }
  return { project, checkout: realpathSync.native(top), target };
}

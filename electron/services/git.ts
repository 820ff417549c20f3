import type { Branch } from '@core/app/history/branch';
import { folderOf } from '@core/run/workspace/feature';
import { forRun } from '../host/run-commands';
import { fieldsOf, type Git } from '../system/git';
import type { Service } from './service';

/** `git status` would run the clean filter, LFS's for one, on each file whose time has changed. */
async function withoutFilters(git: Git, folder: string): Promise<Record<string, string>> {
  const query = ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\..*\.(clean|process|required)$`];
  return Object.fromEntries(fieldsOf(await git.text(folder, query, { accept: [1] })).map((key) => [key, '']));
}

export async function readBranch(git: Git, folder: string, since: number): Promise<Branch> {
  const scope = ['--untracked-files=all', '--ignore-submodules=dirty', '--', '.'];
  const config = await withoutFilters(git, folder);
  const status = await git.text(folder, ['status', '--porcelain=v2', '--branch', ...scope], { config });
  const [, ahead = 0, behind = 0] = /^# branch\.ab \+(\d+) -(\d+)$/m.exec(status) ?? [];
  return {
    name: /^# branch\.head (?!\(detached\))(.+)$/m.exec(status)?.[1],
    ahead: Number(ahead),
    behind: Number(behind),
    uncommitted: status.match(/^[12u?] /gm)?.length ?? 0,
    commits: (await git.commitsSince(folder, since)).length,
  };
}

export const gitService: Service = ({ commands, runs, git }) => {
  commands.add('git.branch', { input: forRun }, ({ runId }) => {
    const { state } = runs.get(runId);
    return readBranch(git, folderOf(state), state.createdAt).catch(() => null);
  });
};

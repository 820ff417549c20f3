import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Disk } from '@core/classify';
import type { Env } from '../system/environment';

/** A call waits for the answer, so git gets no longer than this. */
const PATIENCE_MS = 1500;

/** The guard's look at the disk. When git cannot answer, there is taken to be something to lose. */
export function diskOf(env: Env): Disk {
  const git = (cwd: string, args: string[]) =>
    spawnSync('git', ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: PATIENCE_MS,
      windowsHide: true,
    });

  /** The agent can write the repository's config, and comparing files would run its filters outside any sandbox. */
  const filterKeys = (cwd: string): string[] =>
    (git(cwd, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']).stdout ?? '').split('\0').filter(Boolean);

  return {
    checkoutDiscards(cwd, name) {
      if (!existsSync(join(cwd, name))) return false;
      if (git(cwd, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]).status === 0) return false;
      const filters = filterKeys(cwd);
      if (filters.some((key) => key.includes('='))) return true;
      const compare = ['diff', '--quiet', '--no-ext-diff', '--no-textconv', '--ignore-submodules', '--', name];
      const { status } = git(cwd, [...filters.flatMap((key) => ['-c', `${key}=`]), ...compare]);
      return status === 1 || status === null;
    },
    isOnlyCopy(path) {
      const stats = existsSync(path) ? statSync(path) : undefined;
      if (!stats?.isFile() || stats.size === 0) return false;
      return git(dirname(path), ['ls-files', '--error-unmatch', '--', basename(path)]).status !== 0;
    },
  };
}

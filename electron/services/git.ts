import { lstat, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { ChangedFile, Changes, FileDiff } from '@core/app/history/changes';
import { z } from 'zod';
import { forRun } from '../host/run-commands';
import { errorCode } from '../store/trouble';
import { git } from '../system/git';
import type { Service } from './service';

const maxFiles = 500;
/** More than anyone reads in a side panel. */
const maxDiffBytes = 256 * 1024;
const changeByLetter: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted' };

/** The commit that the branch stood at when the run began, so that work stays in view once it is committed. */
async function baseOf(folder: string, since: number): Promise<string> {
  const before = `--before=${new Date(since).toISOString()}`;
  const commit = await git(folder, ['rev-list', '-1', '--first-parent', before, 'HEAD']).catch(() => '');
  return (commit || (await git(folder, ['hash-object', '-t', 'tree', '/dev/null']))).trim();
}

const diff = (folder: string, ...args: string[]) => git(folder, ['diff', '--relative', '--no-renames', ...args]);

const untracked = async (folder: string, ...paths: string[]): Promise<string[]> =>
  (await git(folder, ['ls-files', '-z', '--others', '--exclude-standard', '--', ...paths])).split('\0').filter(Boolean);

async function trackedChanges(folder: string, base: string): Promise<ChangedFile[]> {
  const listing = await diff(folder, '-z', '--raw', '--numstat', base, '--');
  const letters = new Map(
    [...listing.matchAll(/:\d{6} [\w ]+ (\w)\0([^\0]+)/g)].map(([, letter = '', path]) => [path, letter]),
  );
  return [...listing.matchAll(/\0(\d+|-)\t(\d+|-)\t([^\0]+)/g)].map(([, added, removed, path = '']) => ({
    path,
    change: changeByLetter[letters.get(path) ?? ''] ?? 'modified',
    ...(added !== '-' && { added: Number(added), removed: Number(removed) }),
  }));
}

export async function changesSince(folder: string, since: number): Promise<Changes> {
  const status = await git(folder, ['status', '--porcelain=v2', '--branch', '--untracked-files=all', '--', '.']);
  const base = await baseOf(folder, since);
  const fresh = (await untracked(folder)).map((path): ChangedFile => ({ path, change: 'untracked' }));
  const files = [...(await trackedChanges(folder, base)), ...fresh];
  const [, ahead = 0, behind = 0] = /^# branch\.ab \+(\d+) -(\d+)$/m.exec(status) ?? [];
  return {
    branch: /^# branch\.head (?!\(detached\))(.+)$/m.exec(status)?.[1],
    ahead: Number(ahead),
    behind: Number(behind),
    uncommitted: status.match(/^[12u?] /gm)?.length ?? 0,
    commits: Number(await git(folder, ['rev-list', '--count', 'HEAD', `^${base}`, '--']).catch(() => 0)),
    files: files.slice(0, maxFiles),
    total: files.length,
  };
}

async function wholeFile(file: string): Promise<FileDiff> {
  const stats = await lstat(file);
  if (stats.isSymbolicLink()) return { kind: 'text', text: `+${await readlink(file)}` };
  if (stats.size > maxDiffBytes) return { kind: 'huge' };
  const bytes = stats.isFile() ? await readFile(file) : undefined;
  if (!bytes || bytes.includes(0)) return { kind: 'binary' };
  return {
    kind: 'text',
    text: new TextDecoder()
      .decode(bytes)
      .replaceAll(/[^\n]*\n|[^\n]+/g, '+$&')
      .trimEnd(),
  };
}

export async function diffSince(folder: string, since: number, path: string): Promise<FileDiff> {
  if ((await untracked(folder, path)).includes(path)) return wholeFile(join(folder, path));
  try {
    const patch = await diff(folder, await baseOf(folder, since), '--', path);
    if (patch.length > maxDiffBytes) return { kind: 'huge' };
    if (/^Binary files /m.test(patch)) return { kind: 'binary' };
    return { kind: 'text', text: patch.slice(Math.max(0, patch.search(/^@@/m))).trimEnd() };
  } catch (error) {
    if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return { kind: 'huge' };
    throw error;
  }
}

export const gitService: Service = ({ commands, runs }) => {
  function placeOf(runId: string): [folder: string, since: number] {
    const { process, project, createdAt } = runs.get(runId).state;
    return [process.root ?? project, createdAt];
  }
  commands.add('git.changes', { input: forRun }, ({ runId }) => changesSince(...placeOf(runId)).catch(() => null));
  commands.add('git.diff', { input: forRun.extend({ path: z.string() }) }, ({ runId, path }) =>
    diffSince(...placeOf(runId), path),
  );
};

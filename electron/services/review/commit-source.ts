import { existsSync } from 'node:fs';
import type { Run } from '@core/engine/types';
import { minute } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { folderOf } from '@core/run/workspace/feature';
import type { ChangedFile } from '@core/run/workspace/types';
import type { Git } from '../../system/git';
import { type Difference, maxShownBytes, parseDifferences } from '../../workspace/compare';
import type { ChangeSource } from './source';

/** A worktree's commits outlive it, in the project's repository. */
export const repositoryOf = (run: Run): string => (existsSync(folderOf(run)) ? folderOf(run) : run.project);

export async function findCommit(git: Git, folder: string, name: string): Promise<string | undefined> {
  const query = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  return /^[0-9a-f]+$/.exec((await git.text(folder, query, { accept: [1, 128] })).trim())?.[0];
}

const blobsOf = ({ old, new: next }: Difference): string[] => [old, next].flatMap((version) => version?.blob ?? []);

/** From `base`, or else from the commit's first parent. It only reads the repository. */
export async function commitSource(git: Git, folder: string, commit: string, base?: string): Promise<ChangeSource> {
  async function requireCommit(name: string): Promise<string> {
    const hash = await findCommit(git, folder, name);
    if (!hash) throw new Refusal(phrase('The repository has no commit named {{name}}.', { name }));
    return hash;
  }
  const to = await requireCommit(commit);
  const from = base ? await requireCommit(base) : await findCommit(git, folder, `${to}^`);
  const config = { 'core.bigFileThreshold': String(maxShownBytes), 'diff.suppressBlankEmpty': 'false' };
  const run = (args: string[], input?: string) => git.bytes(folder, args, { config, input, timeout: minute });
  const flags = ['-r', '-z', '--raw', '--numstat', '--find-renames', '--no-commit-id', from ?? '--root'];
  const differences = parseDifferences((await run(['diff-tree', ...flags, to, '--', ':/'])).toString());

  const blobs = differences.flatMap(blobsOf);
  const sizes = await run(['cat-file', '--batch-check=%(objectsize)'], blobs.map((blob) => `${blob}\n`).join(''));
  const isHuge = sizes
    .toString()
    .split('\n')
    .map((size) => Number(size) > maxShownBytes);
  const hugeBlobs = new Set(blobs.filter((_blob, index) => isHuge[index]));

  function describe(difference: Difference): ChangedFile {
    const { path, from: oldPath, old, new: next, lines } = difference;
    const status = oldPath ? 'renamed' : old && !next ? 'deleted' : next && !old ? 'added' : 'modified';
    const file = { path, status, ...(oldPath && { from: oldPath }) } as const;
    if (blobsOf(difference).some((blob) => hugeBlobs.has(blob))) return { ...file, withheld: 'huge' };
    // A submodule has neither side.
    return lines && (old || next) ? { ...file, ...lines } : { ...file, withheld: 'binary' };
  }
  return { changes: differences.map((difference) => ({ file: describe(difference), difference })), git: run };
}

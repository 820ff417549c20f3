import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import type { Snapshot } from '@core/run/workspace/types';
import type { Parts } from './capture';
import { compare, versionIn } from './compare';
import { Restoration } from './restore';

/** Takes exactly these files, which must still be as in `to`, back to how they were in `from`. */
export interface Revert {
  from: Snapshot;
  to: Snapshot;
  paths: string[];
  /** For a part of one file: what it is to hold instead. It keeps its permissions. */
  bytes?: Buffer;
}

export class ChangedSince extends Refusal {
  constructor(path: string) {
    super(phrase('{{path}} has changed since, so it was left as it is.', { path }));
  }
}

async function storeBytes({ store }: Parts, bytes: Buffer): Promise<string> {
  const file = join(store.path, 'revert');
  try {
    await writeFile(file, bytes, { mode: 0o600 });
    return (await store.query(['hash-object', '-w', '--no-filters', file])).trim();
  } finally {
    await rm(file, { force: true });
  }
}

export async function planRevert(
  parts: Parts,
  now: Snapshot,
  { from, to, paths, bytes }: Revert,
): Promise<Restoration> {
  const moved = (await compare(parts, to, now)).differences.find(({ path }) => paths.includes(path));
  if (moved) throw new ChangedSince(moved.path);
  const comparison = await compare(parts, now, from);
  if (!bytes) {
    const differences = comparison.differences.filter(({ path }) => paths.includes(path));
    return Restoration.of(parts, { ...comparison, differences }, paths);
  }
  const [path = ''] = paths;
  const old = await versionIn(parts, now.tree, path);
  if (!old) throw new ChangedSince(path);
  const differences = [{ path, old, new: { ...old, blob: await storeBytes(parts, bytes) } }];
  return Restoration.of(parts, { differences, before: comparison.before, after: comparison.before }, paths);
}

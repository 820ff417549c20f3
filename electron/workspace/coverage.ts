import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Gap, Snapshot } from '@core/run/workspace/types';
import type { Parts } from './capture';
import { gapAt } from './manifest';
import { look } from './survey';

/** With `/` on every system, and empty for the folder itself. None if `file` is outside it. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return isAbsolute(path) || path.split(sep)[0] === '..' ? undefined : path.replaceAll(sep, '/');
}

/** What `rm` would reach: it follows every link but the last, and that one too before a slash. */
const reachedBy = async (file: string): Promise<string> =>
  /[\\/]\.{0,2}$/.test(file) ? realpath(file) : join(await realpath(dirname(file)), basename(file));

/** Goes by what is on the disk, not by the list of gaps, so that nothing unforeseen counts as held. */
export async function gapsUnder({ store, manifests }: Parts, snapshot: Snapshot, files: string[]): Promise<Gap[]> {
  const held = new Set(await store.pathsIn(snapshot.tree));
  const manifest = await manifests.read(snapshot.manifest);
  const gaps: Gap[] = [];

  async function visit(path: string, isFolder: boolean): Promise<void> {
    if (held.has(path) && !isFolder) return;
    const name = isFolder ? `${path}/` : path;
    const why = /(^|\/)\.git(\/|$)/i.test(path) ? 'repository' : gapAt(manifest, name);
    const entries =
      isFolder &&
      !why &&
      (await readdir(join(store.folder, path), { withFileTypes: true }).catch(() => false as const));
    if (!entries) gaps.push({ path: join(store.folder, name), why: why ?? (isFolder ? 'unreadable' : 'special') });
    else for (const entry of entries) await visit(path ? name + entry.name : entry.name, entry.isDirectory());
  }

  for (const file of files) {
    if (isAbsolute(file) && !look(file)) continue;
    const reached = isAbsolute(file) ? await reachedBy(file) : undefined;
    const path = reached && pathWithin(store.folder, reached);
    if (reached && path !== undefined) await visit(path, look(reached)?.isDirectory() === true);
    else gaps.push({ path: file, why: 'outside' });
  }
  return gaps;
}

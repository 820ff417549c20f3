import { join } from 'node:path';
import { fieldsOf } from '../system/git';
import { foldersAbove, type Manifest } from './manifest';
import type { ObjectStore } from './object-store';
import { look } from './survey';

const folded = (path: string): string => path.normalize().toLowerCase();

const inOtherCase = (path: string): string =>
  path.replace(/[^/]+$/, (name) => (name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase()));

/**
 * The held files whose name, or whose folder's, has become one of `unheld` by a change of case. Where the disk is blind
 * to case the old name still opens, so git does not miss it. Should both names be real, the survey finds the old again.
 */
export async function respelled(store: ObjectStore, unheld: string[], before: Manifest): Promise<Set<string>> {
  const seen = new Set(
    [...before.gaps.keys(), ...before.emptyFolders].flatMap((path) => [path, ...foldersAbove(path)]),
  );
  const isNew = (path: string): boolean => !seen.has(path) && !seen.has(`${path}/`);
  const arrivals = unheld.filter((path) => isNew(path) && look(join(store.folder, inOtherCase(path))));
  if (arrivals.length === 0) return new Set();
  const names = new Set(arrivals.flatMap((path) => [folded(path), `${folded(path)}/`]));
  const held = fieldsOf(await store.text(['ls-files', '-z']));
  const isRespelled = (path: string): boolean => [path, ...foldersAbove(path)].some((name) => names.has(name));
  return new Set(held.filter((path) => isRespelled(folded(path))));
}

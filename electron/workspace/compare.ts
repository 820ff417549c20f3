import { join } from 'node:path';
import type { ChangedFile, Snapshot } from '@core/run/workspace/types';
import { fieldsOf } from '../system/git';
import type { Parts } from './capture';
import { foldersAbove, gapAt, type Manifest } from './manifest';
import { look } from './survey';

export interface Version {
  blob: string;
  kind: 'file' | 'executable' | 'link';
}

export interface Difference {
  path: string;
  /** The old path of a renamed file. */
  from?: string;
  old?: Version;
  new?: Version;
  /** None unless they were counted, and it is text of a size to show. */
  lines?: { added: number; removed: number };
}

export interface Comparison {
  differences: Difference[];
  before: Manifest;
  after: Manifest;
}

export const maxShownBytes = 1024 * 1024;
const kinds: Record<string, Version['kind']> = { 100644: 'file', 100755: 'executable', 120000: 'link' };

function versionOf(mode = '', blob = ''): Version | undefined {
  const kind = kinds[mode];
  return kind && { blob, kind };
}

/** Reads `--raw`, and then `--numstat` if it follows, which lists the same files in the same order. */
export function parseDifferences(output: string): Difference[] {
  const fields = fieldsOf(output).toReversed();
  const next = (): string => fields.pop() ?? '';
  const differences: Difference[] = [];
  while (fields.at(-1)?.startsWith(':')) {
    const [oldMode, newMode, oldBlob, newBlob, status] = next().slice(1).split(' ');
    const from = status?.startsWith('R') ? next() : undefined;
    differences.push({ from, path: next(), old: versionOf(oldMode, oldBlob), new: versionOf(newMode, newBlob) });
  }
  for (const difference of fields.length > 0 ? differences : []) {
    const [added, removed] = next().split('\t');
    if (difference.from) fields.splice(-2);
    if (added !== '-') difference.lines = { added: Number(added), removed: Number(removed) };
  }
  return differences;
}

/** Files that differ only in permissions that git does not record. */
async function modeChanges(
  { store }: Parts,
  tree: string,
  { differences, before, after }: Comparison,
): Promise<Difference[]> {
  const listed = new Set(differences.flatMap(({ path, from = path }) => [path, from]));
  const differs = (path: string): boolean =>
    !path.endsWith('/') && !listed.has(path) && before.modes.get(path) !== after.modes.get(path);
  const paths = new Set([...before.modes.keys(), ...after.modes.keys()].filter(differs));
  if (paths.size === 0) return [];
  const entries = (await store.query(['ls-tree', '-r', '-z', tree])).matchAll(/(\d+) blob (\w+)\t([^\0]+)/g);
  return [...entries].flatMap(([, mode, blob, path = '']) => {
    const version = versionOf(mode, blob);
    return paths.has(path) ? [{ path, old: version, new: version, lines: { added: 0, removed: 0 } }] : [];
  });
}

/** None if the tree has no file there. */
export async function versionIn({ store }: Parts, tree: string, path: string): Promise<Version | undefined> {
  const entry = await store.query(['--literal-pathspecs', 'ls-tree', '-z', tree, '--', path]);
  const [mode, , blob] = entry.split(/\s/);
  return versionOf(mode, blob);
}

export async function compare(parts: Parts, from: Snapshot, to: Snapshot, flags: string[] = []): Promise<Comparison> {
  const { store, manifests } = parts;
  const config = { 'core.bigFileThreshold': String(maxShownBytes) };
  const [output, before, after] = await Promise.all([
    from.tree === to.tree
      ? ''
      : store.query(['diff-tree', '-r', '-z', '--raw', ...flags, from.tree, to.tree], { config }),
    manifests.read(from.manifest),
    manifests.read(to.manifest),
  ]);
  const comparison = { differences: parseDifferences(output), before, after };
  return {
    ...comparison,
    differences: [...comparison.differences, ...(await modeChanges(parts, to.tree, comparison))],
  };
}

/** Leaves out what only came into view or left it, with the folder that it is in. */
export const realDifferences = ({ differences, before, after }: Comparison): Difference[] =>
  differences.filter(({ path, old, new: next }) => {
    const lacking = old ? (next ? undefined : after) : before;
    return !lacking || lacking.gaps.has(path) || !gapAt(lacking, path);
  });

/** By either snapshot's rules, or by today's, which may have been written since. */
async function secretsAmong({ store, rules }: Parts, { differences, before, after }: Comparison): Promise<Set<string>> {
  const paths = differences.flatMap(({ path, from }) => (from ? [path, from] : [path]));
  const wasIgnored = (path: string): boolean =>
    [before, after].some((manifest) => manifest.ignored.has(path) || manifest.gaps.get(path) === 'ignored');
  if (paths.length === 0 || !look(store.folder)) return new Set(paths.filter(wasIgnored));
  // Git refuses to judge a path that leads through a link.
  const folders = [...new Set(paths.flatMap(foldersAbove))];
  const links = folders.filter((folder) => look(join(store.folder, folder.slice(0, -1)))?.isSymbolicLink());
  await rules.look();
  const ignoredNow = await rules.ignoredAmong(paths.filter((path) => !links.some((link) => path.startsWith(link))));
  return new Set([...paths.filter(wasIgnored), ...ignoredNow]);
}

export async function describeChanges(
  parts: Parts,
  from: Snapshot,
  to: Snapshot,
  renames: boolean,
): Promise<{ file: ChangedFile; difference: Difference }[]> {
  const comparison = await compare(parts, from, to, ['--numstat', renames ? '--find-renames' : '--no-renames']);
  const differences = realDifferences(comparison);
  const secrets = await secretsAmong(parts, comparison);
  const blobsOf = ({ old, new: next }: Difference): string[] => [old, next].flatMap((version) => version?.blob ?? []);
  const uncounted = differences.filter(({ lines }) => !lines).flatMap(blobsOf);
  const sizes = await parts.store.sizesOf(uncounted);
  const hugeBlobs = new Set(uncounted.filter((_blob, index) => (sizes[index] ?? 0) > maxShownBytes));

  function describe(difference: Difference): ChangedFile {
    const { path, from: oldPath, old, new: next, lines } = difference;
    const isInGap = comparison.before.gaps.has(path) || comparison.after.gaps.has(path);
    const status = oldPath ? 'renamed' : isInGap || (old && next) ? 'modified' : old ? 'deleted' : 'added';
    const file = { path, status, ...(oldPath && { from: oldPath }) } as const;
    if (secrets.has(path) || secrets.has(oldPath ?? path)) return { ...file, withheld: 'ignored' };
    if (isInGap || blobsOf(difference).some((blob) => hugeBlobs.has(blob))) return { ...file, withheld: 'huge' };
    return lines ? { ...file, ...lines } : { ...file, withheld: 'binary' };
  }
  return differences
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map((difference) => ({ file: describe(difference), difference }));
}

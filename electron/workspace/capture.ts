import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { second } from '@core/format';
import type { Checkpoint, Snapshot } from '@core/run/workspace/types';
import { ownerOnlyFile } from '../store/home';
import { fieldsOf } from '../system/git';
import type { IgnoreRules } from './ignore-rules';
import { emptyManifest, foldersAbove, type Manifest, type Manifests } from './manifest';
import type { ObjectStore } from './object-store';
import { respelled } from './respelled';
import { look, Survey } from './survey';

export interface Parts {
  store: ObjectStore;
  manifests: Manifests;
  rules: IgnoreRules;
}

/** Goes with the index. Its file is gone while the two may disagree, and without it the index is made anew. */
interface IndexState extends Snapshot {
  /** Git compares times in whole seconds, so it can miss a second change to these. Each has its exact ctime. */
  recent: [string, number][];
}

/** Throws if that many more bytes may not be stored. */
export type MakeRoom = (bytes: number) => Promise<void>;

const recentWithin = 2 * second;
const statePath = (store: ObjectStore): string => join(store.path, 'index-state.json');

export function indexState(store: ObjectStore): IndexState | undefined {
  try {
    return existsSync(join(store.path, 'index')) ? JSON.parse(readFileSync(statePath(store), 'utf8')) : undefined;
  } catch {
    return undefined;
  }
}

export const distrustIndex = (store: ObjectStore): void => rmSync(statePath(store), { force: true });

async function unheld(store: ObjectStore): Promise<string[]> {
  // Else a name that has changed only in case would pass for the one that is held.
  const config = { 'core.ignoreCase': 'false' };
  const listing = await store.text(['ls-files', '-z', '--others', '--directory'], { config });
  return fieldsOf(listing).map((path) => path.replace(/\/$/, ''));
}

async function touched(store: ObjectStore): Promise<{ changed: string[]; gone: string[] }> {
  const listing = await store.text(['diff-files', '-z', '--name-status', '--ignore-submodules=dirty']);
  const [changed, gone]: [string[], string[]] = [[], []];
  for (const [, letter, path = ''] of listing.matchAll(/(\w)\0([^\0]+)\0/g))
    (letter === 'D' ? gone : changed).push(path);
  return { changed, gone };
}

/** A held file stays held, whatever the rules come to say. It stays secret until the user's git tracks it. */
async function reviewIgnored({ store, rules }: Parts, manifest: Manifest, changed: string[]): Promise<void> {
  if (changed.some((path) => /(^|\/)\.gitignore$/.test(path))) {
    const held = fieldsOf(await store.text(['ls-files', '-z']));
    for (const path of await rules.ignoredAmong(held)) manifest.ignored.add(path);
  }
  manifest.ignored = await rules.untrackedAmong([...manifest.ignored]);
}

/** Stores what has changed since the last capture. `last` stands in for that one if the index must be made anew. */
export async function capture(
  parts: Parts,
  { last, sentinelHome, makeRoom }: { last?: Checkpoint; sentinelHome: string; makeRoom: MakeRoom },
): Promise<Snapshot> {
  const { store, manifests, rules } = parts;
  const startedAt = Date.now();
  const state = indexState(store);
  const known = state ?? last;
  const before = known ? await manifests.read(known.manifest).catch(emptyManifest) : emptyManifest();
  if (!state) await store.reset();
  const survey = new Survey(store.folder, state ? before : { ...before, modes: new Map() });
  const [{ changed, gone }, others, head] = await Promise.all([touched(store), unheld(store), rules.look()]);

  const reported = new Set([...changed, ...gone]);
  const recent = (state?.recent ?? []).filter(([path]) => !reported.has(path));
  const missed = recent
    .filter(([path, ctime]) => look(join(store.folder, path))?.ctimeMs !== ctime)
    .map(([path]) => path);
  const oldNames = state ? await respelled(store, others, before) : new Set<string>();
  const lost = await survey.revisit([...changed, ...missed].filter((path) => !oldNames.has(path)));
  const dropped = [...gone, ...oldNames, ...lost];
  // Git would not read a file again whose times it takes for the same, so these leave the index first.
  const reread = missed.filter((path) => survey.files.has(path));

  if (dropped.length > 0) distrustIndex(store);
  await store.updateIndex(['--force-remove'], dropped);
  for (const path of dropped) survey.noteMode(path, undefined);
  // What has taken a dropped file's place, and the folders that it leaves empty, show only now.
  await survey.explore(dropped.length > 0 ? await unheld(store) : others, rules, sentinelHome);
  const { files, manifest } = survey;
  for (const path of dropped) if (!files.has(path)) manifest.ignored.delete(path);
  for (const folder of new Set([...files.keys(), ...dropped].flatMap(foldersAbove))) {
    const stats = look(join(store.folder, folder.slice(0, -1)));
    survey.noteMode(folder, stats?.isDirectory() ? stats : undefined);
  }

  // An index that is made anew meets every file, but those older than the last checkpoint are stored already.
  const storedUntil = state || !last ? 0 : last.at - recentWithin;
  const fresh = [...files.values()].filter(({ ctimeMs }) => ctimeMs >= storedUntil);
  await makeRoom(fresh.reduce((sum, { size }) => sum + size, 0));
  distrustIndex(store);
  await store.updateIndex(['--force-remove'], reread);
  const add = () => store.updateIndex(['--add', '--remove', '--replace'], [...files.keys()]);
  // It fails if a file shrinks or goes while it is read.
  await add().catch(add);
  await reviewIgnored(parts, manifest, [...files.keys()]);
  const isSame = state !== undefined && files.size + dropped.length === 0;
  const tree = isSame ? state.tree : (await store.text(['write-tree'])).trim();

  const snapshot = { tree, manifest: manifests.save(manifest), head };
  const ctimes = new Map([...recent, ...[...files].map(([path, { ctimeMs }]) => [path, ctimeMs] as const)]);
  for (const path of dropped) if (!files.has(path)) ctimes.delete(path);
  const stillRecent = [...ctimes].filter(([, ctime]) => ctime > startedAt - recentWithin);
  writeFileSync(
    statePath(store),
    JSON.stringify({ ...snapshot, recent: stillRecent } satisfies IndexState),
    ownerOnlyFile,
  );
  return snapshot;
}

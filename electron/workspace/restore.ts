import { createHash, randomBytes } from 'node:crypto';
import { chmod, mkdir, readFile, readlink, rename, rm, rmdir, symlink, unlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import type { RestorePlan, Snapshot } from '@core/run/workspace/types';
import { outlastingLocks } from '../system/windows-files';
import type { Parts } from './capture';
import { compare, type Comparison, type Difference, type Version } from './compare';
import { foldersAbove, gapAt, usualMode } from './manifest';
import { look } from './survey';

export interface Selection {
  /** Files or folders, from the workspace's folder. All, if none is given. */
  paths?: string[];
  /** Left alone unless it is named. */
  notesFile?: string;
}

const bytesInOneRead = 64 * 1024 * 1024;

/** All that a user could name to choose it: itself, the folders above it, and the whole. */
const namesFor = (path: string): string[] => [
  '',
  ...[...foldersAbove(path), path].map((name) => name.replace(/\/$/, '')),
];
const blobId = (bytes: Buffer): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
const pathsOf = (differences: Difference[]): string[] => differences.map(({ path }) => path);

/** The way from the files as they are (`old` in each difference) to a checkpoint (`new`). */
export class Restoration {
  readonly plan: RestorePlan;
  readonly #parts: Parts;
  readonly #comparison: Comparison;
  readonly #isChosen: (path: string) => boolean;
  readonly #writes: Difference[];
  readonly #removals: Difference[];

  static async between(parts: Parts, now: Snapshot, target: Snapshot, selection: Selection): Promise<Restoration> {
    const comparison = await compare(parts, now, target);
    const known = selection.paths?.length
      ? [
          ...pathsOf(comparison.differences),
          ...comparison.after.emptyFolders,
          ...(await parts.store.pathsIn(target.tree)),
        ]
      : [];
    const names = new Set(known.flatMap(namesFor));
    const unknown = selection.paths?.find((chosen) => !names.has(chosen));
    if (unknown) throw new Refusal(phrase('The checkpoint holds nothing at {{path}}.', { path: unknown }));
    return new Restoration(parts, comparison, selection, now.head !== target.head);
  }

  /** For differences that the caller has picked. */
  static of(parts: Parts, comparison: Comparison, paths: string[]): Restoration {
    return new Restoration(parts, comparison, { paths }, false);
  }

  private constructor(parts: Parts, comparison: Comparison, { paths = [], notesFile }: Selection, headMoved: boolean) {
    this.#parts = parts;
    this.#comparison = comparison;
    const named = new Set(paths.length > 0 ? paths : ['']);
    this.#isChosen = (path) => (path === notesFile ? named.has(path) : namesFor(path).some((name) => named.has(name)));
    const { differences, before: now, after: target } = comparison;
    const chosen = differences.filter(({ path }) => this.#isChosen(path));
    const isUnheldNow = ({ path, old }: Difference): boolean =>
      !old && gapAt(now, path) !== undefined && look(this.#file(path)) !== undefined;
    this.#writes = chosen.filter((difference) => difference.new && !isUnheldNow(difference));
    // What the target did not look at may well have been there.
    this.#removals = chosen.filter((difference) => !difference.new && !gapAt(target, difference.path));
    const left = chosen.filter((one) => (one.new ? isUnheldNow(one) : target.gaps.has(one.path)));
    this.plan = { write: pathsOf(this.#writes), remove: pathsOf(this.#removals), left: pathsOf(left), headMoved };
  }

  /** Changes nothing unless every file that it needs, or would replace, is in the store. Gives those to write in batches. */
  async check(): Promise<Difference[][]> {
    const { store } = this.#parts;
    await store.sizesOf([...this.#writes, ...this.#removals].flatMap(({ old }) => old?.blob ?? []));
    const sizes = await store.sizesOf(this.#writes.flatMap((write) => write.new?.blob ?? []));
    const batches: Difference[][] = [];
    let room = 0;
    for (const [index, write] of this.#writes.entries()) {
      if (room <= 0) {
        batches.push([]);
        room = bytesInOneRead;
      }
      batches.at(-1)?.push(write);
      room -= sizes[index] ?? 0;
    }
    return batches;
  }

  /** Each file is whole at every moment. Returns what was really done. */
  async apply(batches: Difference[][]): Promise<RestorePlan> {
    const { before: now, after: target } = this.#comparison;
    const done: RestorePlan = { ...this.plan, write: [], remove: [], left: [...this.plan.left] };
    async function attempt(list: string[], path: string, step: Promise<void>): Promise<void> {
      await step.then(
        () => list.push(path),
        () => done.left.push(path),
      );
    }

    for (const removal of this.#removals)
      await attempt(
        done.remove,
        removal.path,
        outlastingLocks(() => this.#remove(removal)),
      );
    const emptied = [...done.remove, ...[...now.emptyFolders].filter(this.#isChosen)];
    const folders = new Set(emptied.flatMap((path) => foldersAbove(`${path}.`)));
    const needed = new Set([...this.plan.write, ...target.emptyFolders].flatMap((path) => foldersAbove(`${path}.`)));
    for (const folder of [...folders].toSorted().toReversed()) {
      // This fails, as it should, on a folder that still has anything in it.
      if (!needed.has(folder) && !gapAt(target, folder)) await rmdir(this.#file(folder)).catch(() => {});
    }

    const made: string[] = [];
    for (const batch of batches) {
      const contents = await this.#parts.store.read(batch.flatMap((write) => write.new?.blob ?? []));
      for (const [index, write] of batch.entries())
        await attempt(done.write, write.path, this.#write(write, contents[index], made));
    }
    for (const folder of [...target.emptyFolders].filter(this.#isChosen))
      await attempt([], folder, this.#makeFolders(`${folder}.`, made));
    const remoded = [...now.modes.keys(), ...target.modes.keys()].filter(
      (path) =>
        path.endsWith('/') &&
        needed.has(path) &&
        this.#isChosen(path) &&
        now.modes.get(path) !== target.modes.get(path),
    );
    for (const folder of [...new Set([...made, ...remoded])].toSorted().toReversed()) {
      if (look(this.#file(folder))?.isDirectory())
        await attempt([], folder, chmod(this.#file(folder), target.modes.get(folder) ?? usualMode(target, true)));
    }
    return done;
  }

  #file(path: string): string {
    return join(this.#parts.store.folder, path.replace(/\/$/, ''));
  }

  /** Another program may have written since the capture. */
  async #requireHeld(path: string, held: Version | undefined): Promise<void> {
    const file = this.#file(path);
    const stats = look(file);
    if (!stats) return;
    const bytes = stats.isSymbolicLink()
      ? await readlink(file, 'buffer')
      : held && stats.isFile() && (await readFile(file));
    if (!bytes || blobId(bytes) !== held?.blob) throw new Error(`No checkpoint holds ${file}`);
  }

  async #remove({ path, old }: Difference): Promise<void> {
    await this.#requireHeld(path, old);
    await unlink(this.#file(path));
  }

  /** A link in a folder's place makes this fail, so nothing is written through one. */
  async #makeFolders(path: string, made: string[]): Promise<void> {
    for (const folder of foldersAbove(path)) {
      if (look(this.#file(folder))?.isDirectory()) continue;
      await mkdir(this.#file(folder));
      made.push(folder);
    }
  }

  async #write({ path, old, new: version }: Difference, bytes: Buffer | undefined, made: string[]): Promise<void> {
    if (!bytes || blobId(bytes) !== version?.blob) throw new Error(`The copy of ${path} is damaged`);
    const { after: target } = this.#comparison;
    const file = this.#file(path);
    await this.#makeFolders(path, made);
    const draft = join(dirname(file), `.sentinel-${randomBytes(6).toString('hex')}`);
    try {
      if (version.kind === 'link') await symlink(bytes, draft);
      else {
        await writeFile(draft, bytes, { mode: 0o600, flag: 'wx' });
        await chmod(draft, target.modes.get(path) ?? usualMode(target, version.kind === 'executable'));
      }
      await outlastingLocks(() => this.#requireHeld(path, old).then(() => rename(draft, file)));
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }
}

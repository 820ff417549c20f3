import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import type { ChangedFile, Checkpoint, CheckpointReason, Gap, RestorePlan, Snapshot } from '@core/run/workspace/types';
import { causeOf, type Reporter } from '../store/trouble';
import type { Git } from '../system/git';
import { capture, distrustIndex, type Parts } from './capture';
import { compare, describeChanges, realDifferences } from './compare';
import { gapsUnder, pathWithin } from './coverage';
import { IgnoreRules } from './ignore-rules';
import { Ledger } from './ledger';
import { Manifests } from './manifest';
import { ObjectStore } from './object-store';
import { Restoration } from './restore';
import { ChangedSince, planRevert, type Revert } from './revert';

export interface Surroundings {
  git: Git;
  reporter: Reporter;
  sentinelHome: string;
  userHome: string;
}

/** The run on whose behalf a workspace is used. */
export interface Visitor {
  runId: string;
  maxBytes: number;
  /** From the folder. It is held, but is no part of the changes, and is restored only by name. */
  notesFile?: string;
}

export interface Taken {
  checkpoint: Checkpoint;
  /** What has changed since the run's checkpoint before, without ignored files. */
  paths: string[];
  /** How many files differ from the run's first checkpoint. */
  changedFiles: number;
}

/** A side on which the file does not exist has no text, and a file whose content is withheld has none at all. */
export type FileContents = ChangedFile & { oldText?: string; newText?: string };

export const failureOf = (error: unknown): Phrase => (error instanceof Refusal ? error.reason : causeOf(error));

/** A folder and its checkpoints, shared by all runs in it. What reads the folder or changes the store takes turns. */
export class Workspace {
  readonly folder: string;
  readonly #path: string;
  readonly #surroundings: Surroundings;
  readonly #parts: Parts;
  readonly #ledger: Ledger;
  #queue: Promise<unknown> = Promise.resolve();

  /** `folder` is a real path, and `path` is where its checkpoints are kept. */
  constructor(folder: string, path: string, surroundings: Surroundings) {
    this.folder = folder;
    this.#path = path;
    this.#surroundings = surroundings;
    const store = new ObjectStore(surroundings.git, folder, join(path, 'git'));
    const rules = new IgnoreRules(surroundings.git, store);
    this.#parts = { store, rules, manifests: new Manifests(join(path, 'manifests')) };
    this.#ledger = new Ledger(path, this.#parts, surroundings.reporter);
  }

  /** Oldest first. */
  checkpoints(runId: string): Checkpoint[] {
    return this.#ledger.of(runId);
  }

  /** The files as they are now, to compare with. Unlike a checkpoint, it is not kept. */
  now(visitor: Visitor): Promise<Snapshot> {
    return this.#inTurn(() => this.#capture(visitor));
  }

  take(visitor: Visitor, reason: CheckpointReason): Promise<Taken> {
    const taken = this.#inTurn(() => this.#take(visitor, reason));
    // Should this fail, the room stays taken until the next time.
    if (this.#ledger.isDueForThinning) this.#inTurn(() => this.#ledger.thin()).catch(() => {});
    return taken;
  }

  async gaps({ manifest }: Snapshot): Promise<Gap[]> {
    return [...(await this.#parts.manifests.read(manifest)).gaps].map(([path, why]) => ({ path, why }));
  }

  /**
   * Takes a checkpoint, and names what deleting these absolute paths would lose all the same. So it can be undone exactly
   * when `gaps` is empty. If no checkpoint can be taken, every path is a gap.
   */
  async cover(visitor: Visitor, paths: string[]): Promise<{ gaps: Gap[]; taken?: Taken; failure?: Phrase }> {
    try {
      return await this.#inTurn(async () => {
        const taken = await this.#take(visitor, 'before-delete');
        return { taken, gaps: await gapsUnder(this.#parts, taken.checkpoint, paths) };
      });
    } catch (error) {
      return { gaps: paths.map((path) => ({ path, why: 'failed' })), failure: failureOf(error) };
    }
  }

  async changes(visitor: Visitor, from: Snapshot, to: Snapshot, { renames = true } = {}): Promise<ChangedFile[]> {
    return (await this.describe(visitor, from, to, renames)).map(({ file }) => file);
  }

  /** The changes with their blobs, which `query` can read. Those of a withheld file must not be shown. */
  async describe({ notesFile }: Visitor, from: Snapshot, to: Snapshot, renames = true) {
    return (await describeChanges(this.#parts, from, to, renames)).filter(({ file }) => file.path !== notesFile);
  }

  query(args: string[]): Promise<Buffer> {
    return this.#parts.store.queryBytes(args);
  }

  /** For those of `paths` that have changed. */
  async contents(from: Snapshot, to: Snapshot, paths: string[]): Promise<FileContents[]> {
    const wanted = (await describeChanges(this.#parts, from, to, true)).filter(({ file }) => paths.includes(file.path));
    const shown = wanted.filter(({ file }) => !file.withheld);
    const blobs = shown.flatMap(({ difference }) => [difference.old?.blob ?? [], difference.new?.blob ?? []].flat());
    const texts = new Map(
      (await this.#parts.store.read(blobs)).map((bytes, index) => [blobs[index], bytes.toString()]),
    );
    return wanted.map(({ file, difference }) =>
      file.withheld
        ? file
        : { ...file, oldText: texts.get(difference.old?.blob), newText: texts.get(difference.new?.blob) },
    );
  }

  /** One file's unified diff, without its header. None if its content is withheld. */
  async patch(from: Snapshot, to: Snapshot, path: string): Promise<string | undefined> {
    const change = (await describeChanges(this.#parts, from, to, true)).find(({ file }) => file.path === path);
    if (!change || change.file.withheld) return undefined;
    const { store } = this.#parts;
    const blobOr = async (blob?: string) => blob ?? (await store.query(['hash-object', '-w', '--stdin'])).trim();
    const patch = await store.query([
      'diff',
      await blobOr(change.difference.old?.blob),
      await blobOr(change.difference.new?.blob),
    ]);
    return /^@@[^]*/m.exec(patch)?.[0].replace(/\n$/, '') ?? '';
  }

  preview(visitor: Visitor, target: Snapshot, paths?: string[]): Promise<RestorePlan> {
    return this.#inTurn(async () => {
      const now = await this.#capture(visitor, { mayDrop: false });
      return (await Restoration.between(this.#parts, now, target, { ...visitor, paths })).plan;
    });
  }

  /** Restoring `undo` takes it back. It throws a Refusal only while no file has been touched. */
  restore(visitor: Visitor, target: Snapshot, paths?: string[]): Promise<RestorePlan & { undo: Checkpoint }> {
    return this.#putBack(visitor, (now) => Restoration.between(this.#parts, now, target, { ...visitor, paths }));
  }

  /** A restore that refuses a file which has changed since `revert.to`. */
  revert(visitor: Visitor, revert: Revert): Promise<RestorePlan & { undo: Checkpoint }> {
    return this.#putBack(visitor, (now) => planRevert(this.#parts, now, revert));
  }

  /** Thins the checkpoints and deletes those of runs that are gone. With the last one goes the whole store. */
  tidy(isKept: (runId: string) => boolean): Promise<void> {
    return this.#inTurn(async () => {
      const kept = this.#ledger.all.filter(({ runId }) => isKept(runId));
      if (kept.length === 0) {
        this.#ledger.startOver();
        return rm(this.#path, { recursive: true, force: true });
      }
      if (kept.length < this.#ledger.all.length) await this.#ledger.keepOnly(kept);
      return this.#ledger.thin();
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #putBack(visitor: Visitor, plan: (now: Snapshot) => Promise<Restoration>) {
    return this.#inTurn(async () => {
      const prepare = async () => {
        const now = await this.#capture(visitor, { mayDrop: false });
        const restoration = await plan(now);
        const batches = await restoration.check();
        return { restoration, batches, undo: (await this.#record(visitor, 'before-restore', now)).checkpoint };
      };
      const { restoration, batches, undo } = await prepare().catch((error: unknown) => {
        if (error instanceof ChangedSince) throw error;
        throw new Refusal(phrase('Nothing was restored. {{cause}}', { cause: failureOf(error) }));
      });
      return { ...(await restoration.apply(batches)), undo };
    });
  }

  /** Without `mayDrop` the cap does not hold: making room could drop the very checkpoint that is being restored. */
  async #capture({ runId, maxBytes }: Visitor, { mayDrop = true } = {}): Promise<Snapshot> {
    const { folder } = this;
    const { sentinelHome, userHome } = this.#surroundings;
    if (dirname(folder) === folder || pathWithin(folder, userHome) !== undefined)
      throw new Refusal(
        phrase('Your home folder, and the folders above it, get no checkpoints. Open a project folder.'),
      );
    if (!existsSync(folder)) throw new Refusal(phrase('There is no folder at {{folder}}.', { folder }));
    if (!this.#parts.store.exists) this.#ledger.startOver();
    const makeRoom = (bytes: number) => this.#ledger.makeRoom(bytes, mayDrop ? maxBytes : Infinity, runId);
    const attempt = () => capture(this.#parts, { last: this.#ledger.all.at(-1), sentinelHome, makeRoom });
    return attempt().catch((error: unknown) => {
      if (error instanceof Refusal) throw error;
      // The index may be damaged.
      distrustIndex(this.#parts.store);
      return attempt();
    });
  }

  async #take(visitor: Visitor, reason: CheckpointReason): Promise<Taken> {
    return this.#record(visitor, reason, await this.#capture(visitor));
  }

  async #record({ runId, notesFile }: Visitor, reason: CheckpointReason, snapshot: Snapshot): Promise<Taken> {
    const since = async (from = snapshot) => {
      const comparison = await compare(this.#parts, from, snapshot);
      const all = realDifferences(comparison).flatMap(({ path }) => (path === notesFile ? [] : [path]));
      return {
        all,
        work: all.filter((path) => !comparison.before.ignored.has(path) && !comparison.after.ignored.has(path)),
      };
    };
    const earlier = this.checkpoints(runId);
    const [step, whole] = await Promise.all([since(earlier.at(-1)), since(earlier[0])]);
    const checkpoint = this.#ledger.record(runId, reason, snapshot, step.all.length);
    return { checkpoint, paths: step.work, changedFiles: whole.all.length };
  }
}

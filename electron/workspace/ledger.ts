import { randomBytes } from 'node:crypto';
import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { hour } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { type Checkpoint, type CheckpointReason, checkpointReasons, type Snapshot } from '@core/run/workspace/types';
import { z } from 'zod';
import { Document } from '../store/document';
import type { Reporter } from '../store/trouble';
import { indexState, type Parts } from './capture';
import { squeezed, thinned } from './retention';

export const gigabyte = 1024 ** 3;
const minFreeBytes = gigabyte;
const thinEvery = hour;

const hash = z.string().regex(/^[0-9a-f]+$/);
const shape = z.object({
  folder: z.string(),
  checkpoints: z.array(
    z.object({
      id: z.string(),
      runId: z.string(),
      at: z.number(),
      reason: z.enum(checkpointReasons),
      files: z.number(),
      tree: hash,
      manifest: hash,
      head: hash.optional(),
    }),
  ),
});

export const ledgerIn = (path: string, folder: string, reporter: Reporter): Document<z.output<typeof shape>> =>
  new Document(join(path, 'checkpoints.json'), shape, { folder, checkpoints: [] }, reporter);

const landmarks = new Set<CheckpointReason>(['milestone', 'handoff', 'before-restore']);

/** The list of a folder's checkpoints, and the room that they take. */
export class Ledger {
  readonly #document: Document<z.output<typeof shape>>;
  readonly #parts: Parts;
  /** Measured once, and then raised by the full size of all that is stored, so it errs high. */
  #bytesUsed?: number;
  #thinnedAt = Date.now();

  constructor(path: string, parts: Parts, reporter: Reporter) {
    this.#document = ledgerIn(path, parts.store.folder, reporter);
    this.#parts = parts;
  }

  get all(): Checkpoint[] {
    return this.#document.value.checkpoints;
  }

  of(runId: string): Checkpoint[] {
    return this.all.filter((checkpoint) => checkpoint.runId === runId);
  }

  /** Where nothing has changed, the run's last checkpoint serves, and takes the weightier reason. */
  record(runId: string, reason: CheckpointReason, snapshot: Snapshot, files: number): Checkpoint {
    const last = this.of(runId).at(-1);
    if (last?.tree === snapshot.tree && last.manifest === snapshot.manifest && last.head === snapshot.head) {
      if (last.reason === 'tools' && !['tools', 'prompt', 'start'].includes(reason)) {
        const renamed = { ...last, reason };
        this.save(this.all.map((checkpoint) => (checkpoint === last ? renamed : checkpoint)));
        return renamed;
      }
      if (last.reason === reason || !landmarks.has(reason)) return last;
    }
    const why: CheckpointReason = last ? (reason === 'start' ? 'prompt' : reason) : 'start';
    const checkpoint = { id: randomBytes(4).toString('hex'), runId, at: Date.now(), reason: why, files, ...snapshot };
    this.save([...this.all, checkpoint]);
    return checkpoint;
  }

  save(checkpoints: Checkpoint[]): void {
    this.#document.save({ folder: this.#parts.store.folder, checkpoints });
  }

  /** For when the store has been deleted from outside. */
  startOver(): void {
    this.#bytesUsed = undefined;
    this.save([]);
  }

  /** Frees the room of all others. */
  async keepOnly(checkpoints: Checkpoint[]): Promise<void> {
    const { store, manifests } = this.#parts;
    this.save(checkpoints);
    const kept = [...checkpoints, indexState(store) ?? []].flat();
    await store.keepOnly(kept.map(({ tree }) => tree));
    await manifests.keepOnly(kept.map(({ manifest }) => manifest));
    this.#bytesUsed = undefined;
  }

  get isDueForThinning(): boolean {
    return Date.now() > this.#thinnedAt + thinEvery;
  }

  async thin(): Promise<void> {
    this.#thinnedAt = Date.now();
    const kept = thinned(this.all, Date.now());
    if (kept.length < this.all.length) await this.keepOnly(kept);
  }

  /** Drops old checkpoints if `bytes` more would pass the cap, and refuses if that is not enough. */
  async makeRoom(bytes: number, maxBytes: number, runId?: string): Promise<void> {
    if (bytes === 0) return;
    const { store } = this.#parts;
    const { bavail, bsize } = await statfs(store.path);
    if (bavail * bsize - bytes < minFreeBytes) throw new Refusal(phrase('It would leave under 1 GB free on the disk.'));
    const tooBig = new Refusal(phrase('The folder needs more room than checkpoints.maxGigabytes allows.'));
    if (bytes > maxBytes) throw tooBig;
    let used = this.#bytesUsed ?? (await store.bytesUsed());
    if (used + bytes > maxBytes) {
      await this.keepOnly(this.all);
      used = await store.bytesUsed();
    }
    while (used + bytes > maxBytes) {
      const kept = squeezed(this.all, Date.now(), runId);
      if (kept.length === this.all.length) throw tooBig;
      await this.keepOnly(kept);
      used = await store.bytesUsed();
    }
    this.#bytesUsed = used + bytes;
  }
}

import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { DailyCost, PastRun } from '@core/app/history/types';
import type { Run } from '@core/engine/types';
import { excerpt } from '@core/format';
import { runName } from '@core/run/identity/names';
import { runCostUsd } from '@core/run/usage/selectors';
import { plain } from '@core/settings/fields';
import type { Host } from '../../host/host';

/** What is kept of a journal, which is read once and then only from where it has grown. */
interface Digest {
  next: number;
  usdByDay: Map<number, number>;
  noteWords: string;
}

interface Listed {
  run: PastRun;
  words: string;
  stamp?: number;
}

/** For each run. Repeats are dropped first, and the newest notes stay. */
const maxSearchText = 64 * 1024;

const distinctWords = (text: string): string =>
  [...new Set(plain(text).split(/\s+/))].join(' ').slice(0, maxSearchText);

function list(run: Run, isLoaded: boolean): Listed {
  const { id, project, createdAt, process, turn, usage, identity } = run;
  const name = runName(run);
  const isLive = isLoaded && process.phase !== 'interrupted';
  return {
    words: distinctWords(`${id} ${name} ${identity.branch ?? ''} ${project} ${turn.objective ?? ''}`),
    run: {
      id,
      name,
      branch: identity.branch,
      project,
      createdAt,
      objective: excerpt(turn.objective ?? '', 400),
      state: process.phase === 'exited' ? 'ended' : isLive ? 'live' : 'interrupted',
      endedAt: process.endedAt,
      costUsd: runCostUsd(run),
      contexts: usage.contexts.map(({ startedAt, model, costUsd }) => ({ startedAt, model, costUsd })),
    },
  };
}

/** Reads the stored runs one at a time, waiting on the disk in between, so that hooks are answered meanwhile. */
export class Archive {
  readonly #host: Host;
  readonly #listed = new Map<string, Listed>();
  readonly #digests = new Map<string, Promise<Digest>>();

  constructor(host: Host) {
    this.#host = host;
  }

  async search(query = ''): Promise<PastRun[]> {
    const wanted = plain(query).split(/\s+/);
    const found: PastRun[] = [];
    for (const id of this.#host.store.runIds()) {
      const listed = await this.#read(id);
      if (!listed) continue;
      const missing = wanted.filter((word) => !listed.words.includes(word));
      const notes = missing.length > 0 ? (await this.#digest(id)).noteWords : '';
      if (missing.every((word) => notes.includes(word))) found.push(listed.run);
    }
    return found.toSorted((a, b) => b.createdAt - a.createdAt);
  }

  async costs(): Promise<DailyCost[]> {
    const costs: DailyCost[] = [];
    for (const { id: runId, project } of await this.search()) {
      for (const [day, usd] of (await this.#digest(runId)).usdByDay) costs.push({ runId, project, day, usd });
    }
    return costs;
  }

  delete(id: string): void {
    this.#host.runs.dismiss(id);
    this.#host.store.deleteRun(id);
    this.#host.workspaces.tidy().catch((error: unknown) => this.#host.log.error('Could not delete checkpoints', error));
    this.#listed.delete(id);
    this.#digests.delete(id);
  }

  async #read(id: string): Promise<Listed | undefined> {
    const { runs, store, log } = this.#host;
    const stamp = (await stat(join(store.runFolder(id), 'run.json')).catch(() => undefined))?.mtimeMs;
    const loaded = runs.find(id);
    if (loaded) return list(loaded.state, true);
    if (stamp === undefined) return undefined;
    if (this.#listed.get(id)?.stamp === stamp) return this.#listed.get(id);
    try {
      const { run } = store.runDocument(id).value;
      if (run) this.#listed.set(id, { ...list(run, false), stamp });
    } catch (error) {
      log.error(`Run ${id} is left out of the history`, error);
    }
    return this.#listed.get(id);
  }

  #digest(id: string): Promise<Digest> {
    const known =
      this.#digests.get(id) ?? Promise.resolve({ next: 0, usdByDay: new Map<number, number>(), noteWords: '' });
    const digest = known.then(async (read) => {
      await this.#catchUp(id, read).catch((error: unknown) =>
        this.#host.log.error(`Could not read the journal of run ${id}`, error),
      );
      return read;
    });
    this.#digests.set(id, digest);
    return digest;
  }

  async #catchUp(id: string, digest: Digest): Promise<void> {
    this.#host.runs.find(id)?.flushJournal();
    for (let more = true; more;) {
      const page = await this.#host.store.journal(id).read(digest.next, ['cost', 'notes']);
      for (const entry of page.entries) {
        if (entry.kind === 'notes') digest.noteWords = distinctWords(`${entry.text} ${digest.noteWords}`);
        if (entry.kind !== 'cost') continue;
        const day = new Date(entry.at).setHours(0, 0, 0, 0);
        digest.usdByDay.set(day, (digest.usdByDay.get(day) ?? 0) + entry.usd);
      }
      [digest.next, more] = [page.next, page.more];
    }
  }
}

import { appendFileSync, createReadStream, existsSync, statSync, truncateSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { JournalPage } from '@core/app/commands';
import type { JournalEntry } from '@core/engine/types';
import { maskData } from '@core/mask';
import { readTailText } from '../system/file-tail';
import { ownerOnlyFile } from './home';

/** Entries wait in memory while the disk refuses them, up to this many. */
const maxUnsaved = 100_000;
const pageBytes = 4 * 1024 * 1024;

/** A run's history: one JSON line for each entry, only ever appended to. */
export class Journal {
  readonly #path: string;
  readonly #onTorn?: () => void;
  #unsaved: JournalEntry[] = [];

  constructor(path: string, onTorn?: () => void) {
    this.#path = path;
    this.#onTorn = onTorn;
  }

  /** Secrets are masked, except in notes: a fresh context can start from this copy of them. */
  append(entry: JournalEntry): void {
    if (this.#unsaved.length < maxUnsaved) this.#unsaved.push(entry.kind === 'notes' ? entry : maskData(entry));
  }

  flush(): void {
    if (this.#unsaved.length === 0) return;
    const size = this.#size();
    const isTorn = size > 0 && readTailText(this.#path, 1) !== '\n';
    const lines = this.#unsaved.map((entry) => `${JSON.stringify(entry)}\n`).join('');
    try {
      appendFileSync(this.#path, isTorn ? `\n${lines}` : lines, ownerOnlyFile);
    } catch (error) {
      // The part that fitted would be there twice after the next attempt.
      if (existsSync(this.#path)) truncateSync(this.#path, size);
      throw error;
    }
    this.#unsaved = [];
    if (isTorn) this.#onTorn?.();
  }

  /** One page of saved entries from byte `from` on, for showing: the notes are masked too. */
  async read(from = 0, kinds?: readonly string[]): Promise<JournalPage> {
    return maskData(await this.#page(from, kinds));
  }

  /** A line that is cut off is passed over. */
  async #page(from: number, kinds?: readonly string[]): Promise<JournalPage> {
    const size = this.#size();
    const page: JournalPage = { entries: [], next: from, more: false };
    if (from >= size) return page;
    // One character for each byte keeps the offsets true, also after a line that was cut inside a character.
    const input = createReadStream(this.#path, { start: from, end: size - 1, encoding: 'latin1' });
    for await (const line of createInterface({ input })) {
      page.next = Math.min(size, page.next + line.length + 1);
      const entry = parseLine(Buffer.from(line, 'latin1').toString());
      if (entry && (kinds?.includes(entry.kind) ?? true)) page.entries.push(entry);
      if (page.next - from >= pageBytes) break;
    }
    input.destroy();
    return { ...page, more: page.next < size };
  }

  /** As they were saved. */
  async *entries(kinds?: readonly string[]): AsyncGenerator<JournalEntry> {
    for (let page: JournalPage = { entries: [], next: 0, more: true }; page.more;) {
      page = await this.#page(page.next, kinds);
      yield* page.entries;
    }
  }

  #size(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }
}

function parseLine(line: string): JournalEntry | undefined {
  try {
    return JSON.parse(line) as JournalEntry;
  } catch {
    return undefined;
  }
}

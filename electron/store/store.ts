import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '@core/run/types';
import { z } from 'zod';
import { Document } from './document';
import { Journal } from './journal';
import type { Reporter } from './trouble';

export const runIdPattern = /^[a-z0-9]{4,32}$/;

/** Slices belong to their features, and one that a file lacks starts from its initial state. */
const storedRun = z.object({
  run: z.looseObject({ id: z.string(), project: z.string(), createdAt: z.number() }).optional(),
}) as z.ZodType<{ run?: Run }>;

/** The layout of Sentinel's folder; see docs/store.md. */
export class Store {
  readonly home: string;
  readonly #reporter: Reporter;

  constructor(home: string, reporter: Reporter) {
    this.home = home;
    this.#reporter = reporter;
  }

  document<Value extends object>(name: string, shape: z.ZodType<Value>, initial: NoInfer<Value>): Document<Value> {
    return new Document(join(this.home, `${name}.json`), shape, initial, this.#reporter);
  }

  runIds(): string[] {
    const folder = join(this.home, 'runs');
    return existsSync(folder) ? readdirSync(folder).filter((name) => runIdPattern.test(name)) : [];
  }

  runFolder(id: string): string {
    if (!runIdPattern.test(id)) throw new Error(`Not a run id: ${id}`);
    return join(this.home, 'runs', id);
  }

  runDocument(id: string): Document<{ run?: Run }> {
    return new Document(join(this.runFolder(id), 'run.json'), storedRun, {}, this.#reporter);
  }

  journal(id: string): Journal {
    return new Journal(join(this.runFolder(id), 'journal.jsonl'));
  }

  deleteRun(id: string): void {
    rmSync(this.runFolder(id), { recursive: true, force: true });
  }
}

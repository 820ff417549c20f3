import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '@core/engine/types';
import { phrase, Refusal } from '@core/phrase';
import type { z } from 'zod';
import { Document } from './document';
import { ownerOnlyFile } from './home';
import { Journal } from './journal';
import { storedRun } from './stored-run';
import { causeOf, type Reporter } from './trouble';

export const runIdPattern = /^[a-z0-9]{4,32}$/;

/** Throws a Refusal unless a file can be written in the store. */
export function requireWritable(home: string): void {
  const probe = join(home, `probe-${process.pid}`);
  try {
    writeFileSync(probe, 'probe', ownerOnlyFile);
  } catch (error) {
    throw new Refusal(phrase('Could not write to {{path}}: {{cause}}.', { path: home, cause: causeOf(error) }));
  } finally {
    if (existsSync(probe)) rmSync(probe);
  }
}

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

  /** A document that people edit by hand. */
  editedDocument<Value extends object>(
    name: string,
    shape: z.ZodType<Value>,
    initial: NoInfer<Value>,
  ): Document<Value> {
    return new Document(join(this.home, `${name}.json`), shape, initial, this.#reporter, { isEdited: true });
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
    const path = join(this.runFolder(id), 'journal.jsonl');
    return new Journal(path, () =>
      this.#reporter.report(path, phrase('The last line of {{path}} was cut off. All before it is kept.', { path })),
    );
  }

  deleteRun(id: string): void {
    rmSync(this.runFolder(id), { recursive: true, force: true });
  }
}

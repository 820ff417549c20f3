import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { writeFileSync as writeAtomically } from 'atomically';
import { z } from 'zod';
import { ownerOnlyFile, ownerOnlyFolder } from './home';
import { currentFormat, migrate } from './migrations';
import { causeOf, errorCode, type Reporter } from './trouble';

const envelope = z.looseObject({ format: z.int().positive() });
/** Virus scanners on Windows hold files for a moment. Elsewhere a refused write stays refused. */
const retryForMs = process.platform === 'win32' ? 1000 : 1;

/** One versioned JSON file with a spare copy beside it. What cannot be read is never overwritten. */
export class Document<Value extends object> {
  value: Value;
  /** Why the file must stay as it is. */
  locked?: Phrase;
  readonly path: string;
  readonly #shape: z.ZodType<Value>;
  readonly #initial: Value;
  readonly #reporter: Reporter;

  constructor(path: string, shape: z.ZodType<Value>, initial: Value, reporter: Reporter) {
    this.path = path;
    this.#shape = shape;
    this.#initial = this.value = initial;
    this.#reporter = reporter;
    this.reload();
  }

  reload(): void {
    this.locked = undefined;
    try {
      this.value = existsSync(this.path) ? this.#read(this.path) : this.#initial;
    } catch (error) {
      if (error instanceof Refusal) this.#lock(error.reason);
      else if (errorCode(error)) this.#lockUnreadable(error);
      else this.#setAside();
    }
  }

  /** Throws a Refusal that names the cause, and then `value` stays as it was. */
  save(next: Value): void {
    if (this.locked) throw new Refusal(this.locked);
    const text = `${JSON.stringify({ format: currentFormat, ...next }, undefined, 2)}\n`;
    try {
      mkdirSync(dirname(this.path), ownerOnlyFolder);
      writeFileSync(this.#spare, text, ownerOnlyFile);
      writeAtomically(this.path, text, { ...ownerOnlyFile, timeout: retryForMs });
    } catch (error) {
      throw new Refusal(phrase('Could not save {{path}}: {{cause}}.', { path: this.path, cause: causeOf(error) }));
    }
    this.value = next;
  }

  get #spare(): string {
    return `${this.path}.spare`;
  }

  #read(path: string): Value {
    const { format, ...data } = envelope.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    if (format > currentFormat) {
      throw new Refusal(
        phrase('{{path}} was written by a newer Sentinel and is left as it is. Please update.', { path }),
      );
    }
    return this.#shape.parse(migrate(data, format, basename(this.path, '.json')));
  }

  #lock(reason: Phrase): void {
    this.locked = reason;
    this.#reporter.report(this.path, reason);
  }

  #lockUnreadable(error: unknown): void {
    this.#lock(phrase('Could not read {{path}}: {{cause}}.', { path: this.path, cause: causeOf(error) }));
  }

  #setAside(): void {
    const names = { path: this.path, aside: `${this.path}.corrupt-${Date.now()}` };
    try {
      renameSync(names.path, names.aside);
    } catch (error) {
      return this.#lockUnreadable(error);
    }
    try {
      this.value = this.#read(this.#spare);
      this.save(this.value);
      this.#reporter.report(
        names.aside,
        phrase('{{path}} was corrupt. It is set aside as {{aside}}, and the last good copy is back.', names),
      );
    } catch {
      this.#reporter.report(names.aside, phrase('{{path}} was corrupt. It is set aside as {{aside}}.', names));
    }
  }
}

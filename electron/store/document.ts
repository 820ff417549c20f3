import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import { ownerOnlyFile, ownerOnlyFolder } from './home';
import { readEditedJson, readJson, replaceFile } from './json-file';
import { currentFormat, migrate } from './migrations';
import { causeOf, isSystemError, type Reporter } from './trouble';

/** A file written by hand names no format. */
const envelope = z.looseObject({ format: z.coerce.number().int().positive().default(currentFormat) });

/** One versioned JSON file with a spare copy beside it. What cannot be read is never overwritten. */
export class Document<Value extends object> {
  value: Value;
  /** Why the file must stay as it is. */
  locked?: Phrase;
  readonly path: string;
  readonly #shape: z.ZodType<Value>;
  readonly #initial: Value;
  readonly #reporter: Reporter;
  readonly #isEdited: boolean;

  constructor(path: string, shape: z.ZodType<Value>, initial: Value, reporter: Reporter, { isEdited = false } = {}) {
    this.path = path;
    this.#shape = shape;
    this.#initial = this.value = initial;
    this.#reporter = reporter;
    this.#isEdited = isEdited;
    this.reload();
  }

  /** A slip in an edit stays in the file for its author to mend, unless `setAside` says to give the edit up. */
  reload({ setAside = false } = {}): void {
    if (this.locked) this.#reporter.clear(this.path);
    this.locked = undefined;
    try {
      this.value = existsSync(this.path) ? this.#read(this.path) : this.#initial;
    } catch (error) {
      if (error instanceof Refusal) this.#lock(error.reason);
      else if (isSystemError(error)) this.#lockUnreadable(error);
      else if (this.#isEdited && !setAside && !this.#isCutOff()) this.#awaitMending(error);
      else this.#recover(error);
    }
  }

  /** Throws a Refusal that names the cause, and then `value` and the file stay as they were. */
  save(next: Value): void {
    if (this.locked) throw new Refusal(this.locked);
    const text = serialize(next);
    try {
      mkdirSync(dirname(this.path), ownerOnlyFolder);
      replaceFile(this.path, text);
    } catch (error) {
      throw new Refusal(phrase('Could not save {{path}}: {{cause}}.', { path: this.path, cause: causeOf(error) }));
    }
    this.value = next;
    try {
      writeFileSync(this.#spare, text, ownerOnlyFile);
    } catch {
      // The file itself is saved, and the next save brings the spare back.
    }
  }

  get #spare(): string {
    return `${this.path}.spare`;
  }

  #read(path: string): Value {
    const { format, ...data } = envelope.parse(this.#isEdited ? readEditedJson(path) : readJson(path));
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

  #readSpare(): Value | undefined {
    try {
      return this.#read(this.#spare);
    } catch {
      return undefined;
    }
  }

  /** It holds nothing that the spare lacks, as after a crash of whatever wrote it. */
  #isCutOff(): boolean {
    try {
      const text = readFileSync(this.path, 'utf8').replaceAll(/[\s\0]/g, '');
      return text === '' || readFileSync(this.#spare, 'utf8').replaceAll(/\s/g, '').startsWith(text);
    } catch {
      return false;
    }
  }

  #awaitMending(fault: unknown): void {
    if (this.value === this.#initial) this.value = this.#readSpare() ?? this.#initial;
    this.#lockUnreadable(fault);
  }

  #recover(fault: unknown): void {
    const spare = this.#readSpare();
    // What was read earlier may hold an edit that the spare has not seen.
    const lastGood = this.value === this.#initial ? spare : this.value;
    this.value = lastGood ?? this.#initial;
    const aside = `${this.path}.corrupt-${Date.now()}`;
    try {
      renameSync(this.path, aside);
      // Unlike a save, this needs no room on the disk.
      if (spare) renameSync(this.#spare, this.path);
    } catch {
      return this.#lockUnreadable(fault);
    }
    const values = { path: this.path, aside, cause: causeOf(fault) };
    this.#reporter.report(
      aside,
      lastGood
        ? phrase(
            '{{path}} was corrupt ({{cause}}). It is set aside as {{aside}}, and the last good copy is back.',
            values,
          )
        : phrase('{{path}} was corrupt ({{cause}}). It is set aside as {{aside}}.', values),
    );
    try {
      if (lastGood) this.save(lastGood);
    } catch {
      // The next save reports it.
    }
  }
}

const serialize = (value: object): string => `${JSON.stringify({ format: currentFormat, ...value }, undefined, 2)}\n`;

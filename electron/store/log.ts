import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mask } from '@core/mask';
import { reveal } from '@core/unseen';
import { ownerOnlyFile, ownerOnlyFolder } from './home';

const maxBytes = 1024 * 1024;
const maxLineLength = 8000;

/** `logs/sentinel.log`, with one older file beside it. */
export class Log {
  readonly #path: string;

  constructor(home: string) {
    this.#path = join(home, 'logs', 'sentinel.log');
  }

  error(message: string, error?: unknown): void {
    const text = error instanceof Error ? `${message}: ${error.stack}` : message;
    const line = `${new Date().toISOString()} ${reveal(mask(text).slice(0, maxLineLength))}\n`;
    try {
      mkdirSync(dirname(this.#path), ownerOnlyFolder);
      const size = statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
      if (size > maxBytes) renameSync(this.#path, `${this.#path}.1`);
      appendFileSync(this.#path, line, ownerOnlyFile);
    } catch {
      // A store that cannot be written is reported where it matters: when a run or a setting is saved.
    }
  }
}

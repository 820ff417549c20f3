import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ownerOnlyFile, ownerOnlyFolder } from './home';

const maxBytes = 1024 * 1024;
const maxLineLength = 8000;

/** Bearer tokens, API keys by their usual prefixes, values of secret-sounding names, and long hex strings. */
const secrets =
  /(?<=bearer )\S+|\b(sk-|AIza|gh[pousr]_|xox[a-z]-)[\w-]{8,}|(?<=(key|token|secret|password)"?[=:] ?"?)[^\s"]+|\b[\da-f]{48,}\b/gi;

/** `logs/sentinel.log`, with one older file beside it. */
export class Log {
  readonly #path: string;

  constructor(home: string) {
    this.#path = join(home, 'logs', 'sentinel.log');
  }

  error(message: string, error?: unknown): void {
    const text = error instanceof Error ? `${message}: ${error.stack}` : message;
    const line = `${new Date().toISOString()} ${text.slice(0, maxLineLength).replaceAll(secrets, '[hidden]')}\n`;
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

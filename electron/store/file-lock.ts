import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { ownerOnlyFile, ownerOnlyFolder } from './home';
import { causeOf, errorCode } from './trouble';

/** A lock is held for one read and one write, so one this old was left by a process that died. */
const staleAfter = 10 * second;
const retryAfterMs = 5;

function take(lock: string): boolean {
  try {
    writeFileSync(lock, '', { ...ownerOnlyFile, flag: 'wx' });
    return true;
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    const takenAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenAt) > staleAfter) rmSync(lock, { force: true });
    return false;
  }
}

/** Lets one process at a time read, change and save a file. */
export function whileLocked<Result>(path: string, work: () => Result): Result {
  const lock = `${path}.lock`;
  try {
    mkdirSync(dirname(path), ownerOnlyFolder);
    while (!take(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, retryAfterMs);
  } catch (error) {
    throw new Refusal(phrase('Could not save {{path}}: {{cause}}.', { path, cause: causeOf(error) }));
  }
  try {
    return work();
  } finally {
    rmSync(lock, { force: true });
  }
}

import { readFileSync, writeFileSync } from 'node:fs';
import { writeFileSync as writeAtomically } from 'atomically';
import JSON5 from 'json5';
import { ownerOnlyFile } from './home';

/** Virus scanners on Windows hold files for a moment. Elsewhere a refused write stays refused. */
const retryForMs = process.platform === 'win32' ? 1000 : 1;

/** The file holds its old text or all of the new, whatever happens meanwhile. */
export function replaceFile(path: string, text: string): void {
  writeAtomically(path, undefined, {
    ...ownerOnlyFile,
    timeout: retryForMs,
    // The library's own write takes a short count for success, and on a full disk would put half a file in place.
    tmpCreated: (temporary) => writeFileSync(temporary, text),
  });
}

export const readJson = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));

/** For a file that people edit: it may have a BOM, comments and trailing commas, and an error names its line. */
export function readEditedJson(path: string): unknown {
  const bytes = readFileSync(path);
  return JSON5.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

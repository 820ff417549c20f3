import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** The text from byte `from` to the end, of which at most the last `limit` bytes are read. Empty if it cannot be read. */
export function readTail(path: string, from: number, limit: number): { text: string; end: number } {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const end = fstatSync(file).size;
    const start = Math.max(from > end ? 0 : from, end - limit);
    const bytes = Buffer.allocUnsafe(end - start);
    return { text: bytes.toString('utf8', 0, readSync(file, bytes, 0, bytes.length, start)), end };
  } catch {
    return { text: '', end: from };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** The bytes from `from` to the end, at most the last `limit` of them. None if the file cannot be read. */
export function readTail(path: string, from: number, limit: number): { bytes: Buffer; start: number } {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const end = fstatSync(file).size;
    const start = Math.max(from > end ? 0 : from, end - limit);
    const bytes = Buffer.allocUnsafe(end - start);
    return { bytes: bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)), start };
  } catch {
    return { bytes: Buffer.alloc(0), start: from };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export const readTailText = (path: string, limit: number): string => readTail(path, 0, limit).bytes.toString();

/** The complete lines from byte `from` on, within the last `limit` bytes, and where to go on reading. */
export function readNewLines(path: string, from: number, limit: number): { text: string; end: number } {
  const { bytes, start } = readTail(path, from, limit);
  // Past the limit, the read begins in the middle of a line.
  const first = start > from ? bytes.indexOf('\n') + 1 : 0;
  const whole = bytes.lastIndexOf('\n') + 1;
  return { text: bytes.toString('utf8', first, whole), end: start + whole };
}

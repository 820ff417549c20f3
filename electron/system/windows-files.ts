import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

const lockedCodes = new Set(['EBUSY', 'EPERM', 'EACCES']);
const pausesMs = [20, 50, 100, 300, 600];

/** On Windows a virus scanner or an indexer holds a file that was just written, for a moment. */
export async function outlastingLocks<Result>(step: () => Promise<Result>): Promise<Result> {
  for (const pause of process.platform === 'win32' ? pausesMs : []) {
    try {
      return await step();
    } catch (error) {
      if (!lockedCodes.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await delay(pause);
    }
  }
  return step();
}

/** On Windows `access` sees neither a lock nor a file's permissions: only opening it does. */
export function requireReadable(file: string): void {
  if (process.platform === 'win32') closeSync(openSync(file, 'r'));
  else accessSync(file, constants.R_OK);
}

/** Node takes a junction for a link, and git takes it for a folder, which it then refuses to store as a file. */
export function mayBeJunction(link: string): boolean {
  if (process.platform !== 'win32') return false;
  try {
    return statSync(link).isDirectory();
  } catch {
    return true;
  }
}

/** Windows PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const isUtf16 = process.platform === 'win32' && bytes[0] === 0xff && bytes[1] === 0xfe;
  return new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(bytes);
}

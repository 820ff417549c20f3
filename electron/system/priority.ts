import { readdir } from 'node:fs/promises';
import { constants, getPriority, setPriority } from 'node:os';

const lowered = constants.priority.PRIORITY_BELOW_NORMAL;

/** For good: raising it again takes privileges. What the process starts from now on inherits it. */
export async function lowerPriority(pid: number): Promise<void> {
  // On Linux each thread has its own.
  const ids = process.platform === 'linux' ? await readdir(`/proc/${pid}/task`).catch(() => []) : [pid];
  for (const id of ids.map(Number)) {
    try {
      if (getPriority(id) < lowered) setPriority(id, lowered);
    } catch {
      // It has ended since the listing, or runs as another user.
    }
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

type Falsy = false | 0 | '' | null | undefined;

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(
  probe: () => T | Falsy | Promise<T | Falsy>,
  what = String(probe),
  timeoutMs = 60_000,
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value;
    await sleep(20);
  }
  throw new Error(`Timed out waiting for ${what}`);
}

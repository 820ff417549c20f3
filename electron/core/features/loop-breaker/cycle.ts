export interface Attempt {
  fingerprint: string;
  /** The gist of its output. */
  result: string;
  ok: boolean;
}

export const maxRounds = 5;
const longestCycle = 4;
/** Enough for a cycle that makes some of its calls twice. */
export const remembered = 2 * maxRounds * longestCycle;

/**
 * The failing calls of the loop that the latest attempts make, if they do: a few calls and nothing else, each with the
 * same result five times. Their order does not matter, since parallel calls end in any.
 */
export function loopIn(attempts: readonly Attempt[]): { failing: string[]; length: number } | undefined {
  const counts = new Map<string, number>();
  const failing = new Set<string>();
  let loop: ReturnType<typeof loopIn>;
  for (const { fingerprint, result, ok } of attempts.toReversed()) {
    const key = `${fingerprint} ${ok} ${result}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (counts.size > longestCycle) break;
    if (!ok) failing.add(fingerprint);
    if (failing.size > 0 && Math.min(...counts.values()) >= maxRounds)
      loop = { failing: [...failing], length: counts.size };
  }
  return loop;
}

import type { Run } from '../../engine/types';
import { formatTokens } from '../../format';
import { phrase } from '../../phrase';
import { isRenewing } from '../../run/renewal/selectors';
import type { Watcher, Waking } from './state';

/** Prices of a token read from the cache and written to it, as multiples of a plain input token. */
const [cacheReadPrice, cacheWritePrice] = [0.1, 1.25];
/** An estimate of what a fresh context takes in: its system prompt and tools, the notes, and the files it reads again. */
const freshTokens = 45_000;

/** How the run would best wake at `at`, given notes that are up to date. */
export function preferredWaking({ usage: { tokens }, cache }: Run, { wake }: Watcher, at: number): Waking {
  if (wake === 'warm') return { how: 'warm', reason: phrase('In the same context, as you chose.') };
  if (wake === 'fresh') return { how: 'fresh', reason: phrase('From the notes, as you chose.') };
  if (tokens === undefined) return { how: 'warm', reason: phrase('In the same context, which holds nothing yet.') };
  const isCached = (cache.expiresAt ?? 0) > at;
  const size = { tokens: formatTokens(tokens), fresh: formatTokens(freshTokens) };
  if (tokens * (isCached ? cacheReadPrice : cacheWritePrice) > freshTokens * cacheWritePrice) {
    return {
      how: 'fresh',
      reason: phrase('From the notes: about {{fresh}} tokens cost less than sending {{tokens}} again.', size),
    };
  }
  const reason = isCached
    ? phrase('In the same context: its {{tokens}} tokens are still cached.', size)
    : phrase('In the same context: its {{tokens}} tokens cost no more than a fresh start.', size);
  return { how: 'warm', reason };
}

/** A context is given up only for notes that cover all of its work. */
export function wakingNow(run: Run, watcher: Watcher, now: number): Waking {
  const preferred = preferredWaking(run, watcher, now);
  if (preferred.how === 'warm') return preferred;
  if (run.turn.current || isRenewing(run))
    return { how: 'warm', reason: phrase('In the same context, which was at work.') };
  if (run.notes.coversWork) return preferred;
  return { how: 'warm', reason: phrase('In the same context, because no notes cover the latest work.') };
}

import type { Run } from '../../engine/types';
import { minute } from '../../format';
import type { Settings } from '../../settings/schema';
import { bareId } from '../agent/model-id';

export const shortTtl = 5 * minute;
/** Eleven refreshes of a 5-minute cache, at a tenth of the input price each, cost about as much as one rebuild. */
const longestOnShortTtl = 45 * minute;

/** The cache belongs to one model, although the client goes on calling it warm after a switch. */
export const belongsElsewhere = (owner: string | undefined, model: string | undefined): boolean =>
  owner !== undefined && model !== undefined && bareId(owner) !== bareId(model);

export const isSwitched = ({ cache, usage }: Run): boolean => belongsElsewhere(cache.model, usage.model);

/** With an unknown expiry, a cache is neither warm nor lapsed. */
export const isWarm = (run: Run, now: number): boolean => (run.cache.expiresAt ?? 0) > now && !isSwitched(run);

export function hasLapsed({ cache, turn }: Run, now: number): boolean {
  // The figures of a turn's last response can arrive just after its end.
  const justAnswered = turn.last?.how === 'done' && now - turn.last.at < minute && !cache.resumed;
  return (cache.expiresAt ?? Infinity) <= now && !justAnswered;
}

/** A refresh that read less than this share of the cached tokens missed. */
const hitShare = 0.8;

export const isHit = ({ cache }: Run, cacheRead: number): boolean => cacheRead > (cache.tokens ?? 0) * hitShare;

export function idleLimit({ cache }: Run, settings: Settings): number {
  const wanted = settings['cache.maxIdleMinutes'] * minute;
  return (cache.ttlMs ?? shortTtl) > shortTtl ? wanted : Math.min(wanted, longestOnShortTtl);
}

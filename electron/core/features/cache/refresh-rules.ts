import type { Run } from '../../engine/types';
import { formatTokens, second } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { isHeld, isParked } from '../../run/agenda/rules';
import { idleLimit, isWarm } from '../../run/cache/selectors';
import type { Settings } from '../../settings/schema';

/** A refresh sent later than this before the expiry could arrive after it. */
const travelTime = 5 * second;

export const stopReasons = {
  miss: phrase('A refresh did not read the cache.'),
  failure: phrase('A refresh failed.'),
  'idle-limit': phrase('The run reached its idle limit.'),
};

export function obstacleToRefresh(run: Run, now: number): Phrase | undefined {
  if (run.process.phase !== 'running') return phrase('The agent is not running.');
  if (!run.process.bridge) return phrase('A refresh needs the bridge mod, which is not connected.');
  // The client repeats its own last request, and a new process has made none.
  if (!isWarm(run, now + travelTime) || run.cache.resumed) return phrase('There is no warm cache to refresh.');
  return undefined;
}

function isParkedForCold(run: Run, settings: Settings): boolean {
  const { wakeUp } = run.agenda;
  if (!wakeUp || !isParked(run)) return false;
  const lapsesBy = (run.usage.respondedAt ?? 0) + idleLimit(run, settings) + (run.cache.ttlMs ?? 0);
  return wakeUp.at > lapsesBy || (wakeUp.wantsFreshContext && run.notes.coversWork);
}

export function obstacleToSchedule(run: Run, settings: Settings, now: number): Phrase | undefined {
  const least = settings['cache.minTokens'];
  if (run.keepWarm.stopped) return stopReasons[run.keepWarm.stopped];
  if (isHeld(run, 'budget')) return phrase('A budget has paused the run.');
  if (isHeld(run, 'limit')) return phrase('The last request failed, so a refresh would too.');
  if (isParkedForCold(run, settings)) return phrase('The run waits for a wake-up that this cache will not serve.');
  const obstacle = obstacleToRefresh(run, now);
  if (obstacle || (run.cache.tokens ?? 0) >= least) return obstacle;
  return phrase('The cache holds less than {{tokens}} tokens.', { tokens: formatTokens(least) });
}

export const isRefreshing = ({ keepWarm }: Run): boolean => keepWarm.sentAt !== undefined;

import { readWatch } from '../../features/watchers/when';
import { excerpt, minute } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { dollars, optional, parseField, plain, timeOfDay } from '../../settings/fields';
import { resolveSettings, type SettingsLayers } from '../../settings/layers';
import type { Settings } from '../../settings/schema';
import { planProfile } from '../profiles/plan';
import { builtInProfiles, requireProfile } from '../profiles/profiles';
import type { NightRequest, NightTerms } from './types';

/** `07:30`. */
export const clockTime = (at: number): string => new Date(at).toTimeString().slice(0, 5);

/** When the clock next shows this `clockTime`. */
export function nextTime(time: string, now: number): number {
  const [hours = 0, minutes = 0] = time.split(':').map(Number);
  const date = new Date(now);
  if (date.setHours(hours, minutes, 0, 0) <= now) date.setDate(date.getDate() + 1);
  return date.getTime();
}

function readUntil(typed: string, now: number): number | undefined {
  const text = plain(typed);
  const time = optional(timeOfDay).read(text);
  if (time === null) return undefined;
  if (time) return nextTime(time, now);
  const [at = now] = readWatch([/^\d{1,2}$/.test(text) ? `at ${text}` : text], now).times;
  const until = Math.ceil(at / minute) * minute;
  // The stop time is kept as a time of day.
  if (nextTime(clockTime(until), now) === until) return until;
  throw new Refusal(phrase('A night ends within 24 hours, and "{{when}}" is later.', { when: excerpt(typed, 60) }));
}

export const readTerms = ({ until, usd }: NightRequest, standing: NightTerms, now: number): NightTerms => ({
  until: until === undefined ? standing.until : readUntil(until, now),
  usd: usd === undefined ? standing.usd : (parseField('usd', optional(dollars), usd) ?? undefined),
});

/** The Overnight profile and the night's limits. Its dollars come on top of what the shared budget had counted. */
export function nightValues({ until, usd }: NightTerms, layers: SettingsLayers, countedUsd: number): Partial<Settings> {
  // No earlier profile is taken back, so its limits count as the user's.
  const { values } = planProfile(requireProfile(builtInProfiles, 'overnight'), { ...layers, applied: undefined });
  if (resolveSettings(layers)['load.enforcement'] === 'strict') delete values['load.enforcement'];
  return {
    ...values,
    ...(until !== undefined && { 'budget.all.stopBy': clockTime(until) }),
    ...(usd !== undefined && { 'budget.all.usd': Math.round((countedUsd + usd) * 100) / 100 }),
    ...((until ?? usd) !== undefined && { 'budget.all.action': 'finish' }),
  };
}

import { formatDuration, hour, minute } from '../../format';
import { phrase } from '../../phrase';
import type { Question } from '../../run/inbox/feature';

export const offerId = 'watcher-offer';

const usualWait = 30 * minute;
const waysToReturn = [
  /check (?:back|again)/,
  /check (?:on )?\S+(?: \S+)? (?:again|later|in (?=\d|an? |about))/,
  /come back|follow up/,
  /try again (?:later|in )/,
].map(({ source }) => source);
const promise = new RegExp(String.raw`\bI(?:['’]ll| will)\s+(?:${waysToReturn.join('|')})[^.\n]{0,80}`, 'i');

/** How long to wait, if the message ends with a promise to check back: nothing would make the agent keep it. */
export function promisedWait(message: string): number | undefined {
  const sentence = promise.exec(message.slice(-600))?.[0];
  if (!sentence) return undefined;
  const [, amount, unit = ''] = /\b(\d{1,3}|an)\s*(min|hour|hr)/i.exec(sentence) ?? [];
  return amount ? (Number(amount) || 1) * (/^m/i.test(unit) ? minute : hour) : usualWait;
}

export const offer = (wait: number): Question => ({
  id: offerId,
  topic: offerId,
  kind: 'confirmation',
  title: phrase('Claude means to check back later'),
  detail: phrase('It will not unless something wakes it.'),
  options: [
    { id: 'wake', label: phrase('Wake it in {{wait}}', { wait: formatDuration(wait) }), tone: 'primary' },
    { id: 'dismiss', label: phrase('Dismiss') },
  ],
});

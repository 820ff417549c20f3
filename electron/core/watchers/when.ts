import { casual, ja, type ParsedResult, zh } from 'chrono-node';
import parseDuration from 'parse-duration';
import { day, excerpt } from '../format';
import { phrase, Refusal } from '../phrase';
import { plain } from '../settings/fields';
import type { WatchReading } from './state';

const maxTimeWords = 8;
const maxTimeLength = 80;
/** The date library takes no bare `90m` or `1h30m`. */
const duration = /^(?:in |\+)?((?:\d+(?:\.\d+)? ?(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?) ?)+)$/;

/** `at 3` and `3:30` are in either half of the day; `03:30` and `11:30` are read from a 24-hour clock. */
function isAmbiguous({ start, text }: ParsedResult): boolean {
  const hour = start.get('hour') ?? 0;
  const isClockTime = start.isCertain('hour') && /\d/.test(text) && !start.tags().has('result/relativeDateAndTime');
  return isClockTime && !start.isCertain('meridiem') && hour >= 1 && hour <= 12 && !/\d\d:\d\d/.test(text);
}

function bothHalves(found: ParsedResult, now: number): number[] {
  const namesDay = found.start.isCertain('day') || found.start.isCertain('weekday');
  return [0, 12].map((half) => {
    const date = namesDay ? found.date() : new Date(now);
    date.setHours(((found.start.get('hour') ?? 0) % 12) + half, found.start.get('minute') ?? 0, 0, 0);
    if (!namesDay && date.getTime() <= now) date.setDate(date.getDate() + 1);
    return date.getTime();
  });
}

/** Empty unless all of the text is a time. */
function timesOf(input: string, now: number, direction: 1 | -1 = 1): number[] {
  if (input.length > maxTimeLength) return [];
  const text = plain(input).replaceAll(/\s+/g, ' ');
  const span = duration.exec(text)?.[1];
  if (span) return [now + direction * (parseDuration(span) ?? 0)];
  const isWhole = (found: ParsedResult): boolean => /^(at|on|)$/.test(text.replace(found.text, '').trim());
  const found = [casual, ja.casual, zh.casual]
    .flatMap((language) => language.parse(text, new Date(now), { forwardDate: direction > 0 }))
    .find((result) => isWhole(result) && !result.end);
  if (!found) return [];
  return isAmbiguous(found) ? bothHalves(found, now) : [found.date().getTime()];
}

/** Takes the longest run of leading words that is a time. A first word with spaces was quoted, and is the time. */
export function readWatch(words: string[], now: number): WatchReading {
  const [first = ''] = words;
  const longest = /\S\s+\S/.test(first) ? 1 : Math.min(words.length, maxTimeWords);
  for (let count = longest; count > 0; count--) {
    const when = words.slice(0, count).join(' ');
    const readings = timesOf(when, now);
    if (readings.length === 0) continue;
    const times = readings.filter((at) => at > now).toSorted((a, b) => a - b);
    if (times.length === 0) throw new Refusal(phrase('"{{when}}" has already passed.', { when }));
    return { times, message: words.slice(count).join(' ').trim() };
  }
  const when = excerpt(words.slice(0, longest).join(' '), 60);
  throw new Refusal(phrase('"{{when}}" is not a time. Try "in 2h", "at 14:00" or "tomorrow 9am".', { when }));
}

/** `8h`, `yesterday 18:00`, or `22:00`, which is the latest one that has passed. */
export function readSince(when: string, now: number): number {
  const passed = timesOf(when, now, -1)
    .map((at) => (at > now ? at - day : at))
    .filter((at) => at <= now);
  if (passed.length > 0) return Math.max(...passed);
  throw new Refusal(
    phrase('"{{when}}" is not a time that has passed. Try "8h" or "yesterday 18:00".', { when: excerpt(when, 60) }),
  );
}

import { casual, ja, type ParsedResult, zh } from 'chrono-node';
import parseDuration from 'parse-duration';
import { day, excerpt } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { plain } from '../../settings/fields';
import type { WatchReading } from './state';

const maxTimeWords = 8;
const maxTimeLength = 80;
/** The date library takes no bare `90m` or `1h30m`. */
const duration = /^(?:in |\+)?((?:\d+(?:\.\d+)? ?(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?) ?)+)$/;

const cjkUnits: Record<string, string> = {
  秒: 's',
  分: 'm',
  分間: 'm',
  分钟: 'm',
  時間: 'h',
  小时: 'h',
  日: 'd',
  天: 'd',
};
const cjkDuration = /^(?:\d+(?:\.\d+)? ?个?(?:秒|分[間钟]?|時間|小时|日|天) ?)+半?/;

/** `1時間半後` as `1h30m`. Without a last word for "later" or "ago", `3日` is a date. */
function inLatinUnits(text: string, direction: 1 | -1): string {
  const span = cjkDuration.exec(text)?.[0];
  const fits =
    span === text ? !text.includes('日') : (direction > 0 ? /^[後后]$/ : /^前$/).test(text.slice(span?.length));
  if (!span || !fits) return text;
  return span
    .replace('時間半', '時間30分')
    .replaceAll(/个?([^\d. 个]+)/g, (_match, unit: string) => cjkUnits[unit] ?? unit);
}

/** The library gives a bare date the hour of noon or of now, and takes a weekday for the nearest. */
function lookingBack({ start, text }: ParsedResult, now: number): number {
  const date = start.date();
  if (!start.isCertain('hour') && !/night|morning|evening|noon|[夜朝晩晚午夕]/.test(text)) date.setHours(0, 0, 0, 0);
  if (date.getTime() > now && !start.isCertain('day'))
    date.setDate(date.getDate() - (start.isCertain('weekday') ? 7 : 1));
  return date.getTime();
}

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
  const span = duration.exec(inLatinUnits(text, direction))?.[1];
  if (span) return [now + direction * (parseDuration(span) ?? 0)];
  const isWhole = (found: ParsedResult): boolean => /^(at|on|)$/.test(text.replace(found.text, '').trim());
  const found = [casual, ja.casual, zh.casual]
    .flatMap((language) => language.parse(text, new Date(now), { forwardDate: direction > 0 }))
    .find((result) => isWhole(result) && !result.end);
  if (!found) return [];
  if (!isAmbiguous(found)) return [direction > 0 ? found.date().getTime() : lookingBack(found, now)];
  return bothHalves(found, now).map((at) =>
    direction < 0 && at > now && !found.start.isCertain('day') ? at - day : at,
  );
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
  const passed = timesOf(when, now, -1).filter((at) => at <= now);
  if (passed.length > 0) return Math.max(...passed);
  throw new Refusal(
    phrase('"{{when}}" is not a time that has passed. Try "8h" or "yesterday 18:00".', { when: excerpt(when, 60) }),
  );
}

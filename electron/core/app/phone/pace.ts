import { day, hour, minute, second } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { Settings } from '../../settings/schema';
import { type Failure, publicServer } from './types';

/** ntfy allows 60 requests at once, and then 12 a minute. This leaves room for the listening and for the phone. */
const requestLimit = { count: 30, within: 3 * minute };
/** The public server takes 250 messages a day from one address. A withdrawal is one, and so is a tap. */
const publicDailyLimit = 160;

const backOff = {
  unreachable: { first: second, longest: minute },
  refused: { first: 10 * second, longest: 5 * minute },
  busy: { first: 10 * second, longest: 10 * minute },
};

/** Kept through a restart, which gives no new allowance. */
export interface Pace {
  /** When the latest requests began. */
  requests: number[];
  /** When messages and withdrawals went out, over the last day. */
  posts: number[];
  setback?: Setback;
}

/** Failures in a row. */
export interface Setback {
  failure: Failure;
  count: number;
  since: number;
  lastAt: number;
}

export const afterFailure = (earlier: Setback | undefined, failure: Failure, now: number): Setback => ({
  failure,
  count: (earlier?.count ?? 0) + 1,
  since: Math.min(earlier?.since ?? now, now),
  lastAt: now,
});

export function retryDelay({ failure, count }: Setback): number {
  const { first, longest } = backOff[failure.kind];
  return Math.max(Math.min(first * 2 ** (count - 1), longest), Math.min(failure.retryAfter ?? 0, hour));
}

/** A hiccup is no news. A refusal will not pass by itself. */
const isLasting = ({ failure, since, lastAt }: Setback): boolean =>
  failure.kind === 'refused' || lastAt - since >= minute;

/** Times ahead of `now` are from before the clock was set back, and would hold everything up. */
export const within = (times: readonly number[], span: number, now: number): number[] =>
  times.filter((at) => at <= now && now - at < span);

function roomAt(times: readonly number[], count: number, span: number, now: number): number {
  const oldest = within(times, span, now).at(-count);
  return oldest === undefined ? now : oldest + span;
}

const dailyRoomAt = ({ posts }: Pace, server: string, now: number): number =>
  server === publicServer ? roomAt(posts, publicDailyLimit, day, now) : now;

/** The earliest time for the next request. */
export function nextRequestAt(pace: Pace, server: string, now: number): number {
  const { requests, setback } = pace;
  const retryAt = setback && setback.lastAt <= now ? setback.lastAt + retryDelay(setback) : now;
  const { count, within: span } = requestLimit;
  return Math.max(retryAt, roomAt(requests, count, span, now), dailyRoomAt(pace, server, now));
}

export function countRequest(pace: Pace, now: number): void {
  pace.requests = [...within(pace.requests, requestLimit.within, now), now];
}

export function countPost(pace: Pace, now: number): void {
  pace.posts = [...within(pace.posts, day, now), now].slice(-publicDailyLimit);
}

/** By the computer's own clock. */
export function isQuiet(hours: Settings['phone.quietHours'], now: number): boolean {
  if (!hours) return false;
  const { from, to } = hours;
  const time = new Date(now).toTimeString().slice(0, 5);
  return from < to ? from <= time && time < to : from <= time || time < to;
}

/** What the user should know of the sending, and of the listening for taps. */
export function troubleOf(pace: Pace, deafness: Setback | undefined, server: string, now: number): Phrase | undefined {
  const cause =
    dailyRoomAt(pace, server, now) > now
      ? phrase("the day's messages are used up")
      : [pace.setback, deafness].find((setback) => setback && isLasting(setback))?.failure.cause;
  return (
    cause &&
    phrase('Your phone is unreachable through {{server}}: {{cause}}. Sentinel keeps trying.', { server, cause })
  );
}

import { resetTimeIn } from '@core/features/limits/reset-time';
import { promisedWait } from '@core/features/watchers/offer';
import { readSince, readWatch } from '@core/features/watchers/when';
import { day, hour, minute, second } from '@core/format';
import { Refusal } from '@core/phrase';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const on = (date, hours, minutes = 0) => new Date(2030, 0, date, hours, minutes).getTime();
const now = on(7, 20);

test.each([
  ['in 2h', [now + 2 * hour]],
  ['in 5s', [now + 5 * second]],
  ['90m', [now + 90 * minute]],
  ['1h30m', [now + 90 * minute]],
  ['ｉｎ　２ｈ', [now + 2 * hour]],
  [' In 2  Hours ', [now + 2 * hour]],
  ['in an hour', [now + hour]],
  ['in 1 week', [now + 7 * day]],
  ['at 14:00', [on(8, 14)]],
  ['at ２２：３０', [on(7, 22, 30)]],
  ['at 09:15', [on(8, 9, 15)]],
  ['tomorrow 9am', [on(8, 9)]],
  ['noon', [on(8, 12)]],
  ['2030-01-09 06:00', [on(9, 6)]],
  ['明日の午前9時', [on(8, 9)]],
  ['２時間後', [now + 2 * hour]],
  ['1時間半後', [now + 90 * minute]],
  ['1時間30分', [now + 90 * minute]],
  ['2个小时后', [now + 2 * hour]],
  ['22時30分', [on(7, 22, 30)]],
  ['at 3', [on(8, 3), on(8, 15)]],
  ['at 9', [on(7, 21), on(8, 9)]],
  ['tomorrow at 3:30', [on(8, 3, 30), on(8, 15, 30)]],
  ['today at 9', [on(7, 21)]],
])('%s is read as a time', (when, times) => {
  expect(readWatch([when, 'check', 'CI'], now)).toEqual({ times, message: 'check CI' });
});

test.each([
  ['at 14:00 check CI', on(8, 14), 'check CI'],
  ['in 2 hours 5 tests may fail', now + 2 * hour, '5 tests may fail'],
  ['tomorrow 9am look at it on friday', on(8, 9), 'look at it on friday'],
])('%s needs no quotes', (line, at, message) => {
  expect(readWatch(line.split(' '), now)).toEqual({ times: [at], message });
});

test.each([
  ['yesterday', /passed/],
  ['today 9am', /passed/],
  ['in 0s', /passed/],
  ['2時間前', /passed|not a time/],
  ['soonish', /not a time/],
  ['at 25:00', /not a time/],
  ['', /not a time/],
])('"%s" is refused', (when, cause) => expect(() => readWatch([when], now)).toThrow(cause));

test('any words give times ahead, or a refusal', () => {
  const word = fc.oneof(
    fc.constantFrom('in', 'at', '3', '2h', 'tomorrow', '12:00', 'pm', 'ago', 'friday'),
    fc.string(),
  );
  const outcome = (words) => {
    try {
      return readWatch(words, now).times.every((at) => at > now);
    } catch (error) {
      return error instanceof Refusal;
    }
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 5 }), outcome), { seed: 5 });
});

test.each([
  ['8h', now - 8 * hour],
  ['2 hours ago', now - 2 * hour],
  ['30 minutes ago', now - 30 * minute],
  ['8時間前', now - 8 * hour],
  ['today', on(7, 0)],
  ['昨日', on(6, 0)],
  ['2030-01-05', on(5, 0)],
  ['wednesday', on(2, 0)],
  ['22:00', on(6, 22)],
  ['yesterday 18:00', on(6, 18)],
])('a report can start at %s', (when, at) => expect(readSince(when, now)).toBe(at));

test.each(['next week', 'tomorrow', 'tomorrow 9am'])('a report cannot start %s', (when) =>
  expect(() => readSince(when, now)).toThrow(Refusal),
);

test.each([
  [`Usage limit reached|${(now + hour) / 1000}`, now + hour],
  ["You've hit your limit · resets 3am", on(8, 3)],
  ['Limit reached, resets 7:59pm', now - minute],
  ['Weekly limit reached · resets Jan 9, 10am', on(9, 10)],
  ['Please try again in 20 seconds.', now + 20 * second],
  ['API Error: Request rejected (429) · 50,000 tokens per minute', undefined],
  ['Try again later.', undefined],
])('the reset in "%s"', (message, at) => expect(resetTimeIn(message, now)).toBe(at));

test.each([
  ["CI is running. I'll check back in 20 minutes.", 20 * minute],
  ['I will check the deploy again in an hour', hour],
  ['I’ll check back later.', 30 * minute],
  ["I'll check the tests in src/api.", undefined],
  ['You can check back later.', undefined],
])('the wait that "%s" promises', (message, wait) => expect(promisedWait(message)).toBe(wait));

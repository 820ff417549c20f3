import { resetTimeIn } from '@core/features/limits/reset-time';
import { afterEach, describe, expect, test, vi } from 'vitest';

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'America/Los_Angeles', 'Pacific/Auckland'])('on a machine in %s', (machine) => {
  test.each([
    ['resets 3am (Europe/Oslo)', '2030-01-07T20:00Z', '2030-01-08T02:00Z'],
    ['resets 3am (Asia/Tokyo)', '2030-01-07T16:00Z', '2030-01-07T18:00Z'],
    ['resets 11:30pm (Asia/Kolkata)', '2030-01-07T18:01Z', '2030-01-07T18:00Z'],
    ['resets 11:50pm (Asia/Tokyo)', '2030-01-07T15:05Z', '2030-01-07T14:50Z'],
    ['resets 9pm (America/Argentina/Buenos_Aires)', '2030-01-07T22:00Z', '2030-01-08T00:00Z'],
    ['resets 5pm (UTC)', '2030-01-07T20:00Z', '2030-01-08T17:00Z'],
    ['resets 5pm PST', '2030-01-07T20:00Z', '2030-01-08T01:00Z'],
    ['resets Jan 9, 10am (America/New_York)', '2030-01-07T20:00Z', '2030-01-09T15:00Z'],
    ['resets Jan 2, 10am (America/New_York)', '2029-12-30T20:00Z', '2030-01-02T15:00Z'],
    ['resets Mon 12:00am (Europe/Oslo)', '2030-01-05T23:30Z', '2030-01-06T23:00Z'],
    ['resets Mon 9am (Europe/Oslo)', '2030-01-08T12:00Z', '2030-01-14T08:00Z'],
    ['resets 9am (Europe/Oslo)', '2030-03-30T20:00Z', '2030-03-31T07:00Z'],
    ['resets in 2 hours (Europe/Oslo)', '2030-01-07T20:00Z', '2030-01-07T22:00Z'],
  ])('"%s", read at %s', (message, now, reset) => {
    vi.stubEnv('TZ', machine);
    expect(new Date(resetTimeIn(message, Date.parse(now)))).toEqual(new Date(reset));
  });

  test.each([
    ['resets Mon 12:00am', [0, 6, 0, 30], [0, 7]],
    ['resets 3am (Middle/Earth)', [0, 7, 20], [0, 8, 3]],
    ['resets 9am', [2, 9, 20], [2, 10, 9]],
  ])('"%s" is local time', (message, now, reset) => {
    vi.stubEnv('TZ', machine);
    expect(resetTimeIn(message, new Date(2030, ...now).getTime())).toBe(new Date(2030, ...reset).getTime());
  });
});

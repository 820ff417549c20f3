import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Feed } from '../../../electron/terminal/feed';

let sent, feed;
beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  feed = new Feed({ replay() {}, output: (data) => sent.push(data) }, { replay: () => '', onPressureChange() {} });
});
afterEach(() => vi.useRealTimers());

it('sends echoes at once, gathers a flood, and leaves no timer when idle', () => {
  feed.push('a');
  feed.push('b');
  expect(sent).toEqual(['a', 'b']);
  for (let chunk = 0; chunk < 10; chunk++) feed.push('x'.repeat(20_000));
  vi.advanceTimersByTime(64);
  expect(sent.map((data) => data.length)).toEqual([1, 1, 200_000]);
  expect(vi.getTimerCount()).toBe(0);
});

it('holds the program above a million undrawn characters, until fewer than 5,000 are left', () => {
  feed.push('x'.repeat(1_000_000));
  expect(feed.holding).toBe(false);
  feed.push('x');
  vi.advanceTimersByTime(32);
  feed.acknowledge(995_001);
  expect(feed.holding).toBe(true);
  feed.acknowledge(1);
  expect(feed.holding).toBe(false);
});

import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Feed } from '../../../electron/terminal/feed';

let sent, feed;
beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  feed = new Feed(
    { replay() {}, output: (data) => sent.push(data) },
    { replay: () => '', rows: () => 24, onPressureChange() {} },
  );
});
afterEach(() => vi.useRealTimers());

it('sends echoes at once, gathers a flood, and leaves no timer when idle', () => {
  feed.push({ text: 'a' });
  feed.push({ text: 'b' });
  expect(sent).toEqual(['a', 'b']);
  for (let chunk = 0; chunk < 10; chunk++) feed.push({ text: 'x'.repeat(20_000) });
  vi.advanceTimersByTime(64);
  expect(sent.map((data) => data.length)).toEqual([1, 1, 200_000]);
  expect(vi.getTimerCount()).toBe(0);
});

it('holds the program above a million undrawn characters, until fewer than 5,000 are left', () => {
  feed.push({ text: 'x'.repeat(1_000_000) });
  expect(feed.holding).toBe(false);
  feed.push({ text: 'x' });
  vi.advanceTimersByTime(32);
  feed.acknowledge(995_001);
  expect(feed.holding).toBe(true);
  feed.acknowledge(1);
  expect(feed.holding).toBe(false);
});

it('leaves out of a batch the lines that the window would not keep, but not their style', () => {
  feed.push({ text: 'first' });
  for (const letter of 'abcd') feed.push({ text: `\x1b[1m${`${letter.repeat(9)}\r\n`.repeat(3_000)}`, lines: 3_000 });
  vi.advanceTimersByTime(32);
  expect(sent[1].replaceAll(/([a-d]+\r\n)\1{2999}/g, (lines) => lines[0])).toBe('\x1b[1m\x1b[1m\x1b[1mc\x1b[1md');
});

import { hasWorkPending } from '@core/app/pending-work';
import { hour, minute, second } from '@core/format';
import { english } from '@core/phrase';
import { expect, test } from 'vitest';
import { finishNotes, queue, sending, timesHeard, working } from '../../nights/support';

const watch = (bench, wait, wake = 'warm', message = 'check CI') =>
  bench.dispatch({ type: 'watcher.add', at: bench.now + wait, message, wake });

function parked(wake = 'warm', report = {}) {
  const bench = working();
  if (report.cache) bench.respond(report.tokens);
  bench.report(report);
  watch(bench, hour, wake);
  bench.stop();
  return bench;
}

test('a run parks when its turn ends, and wakes once, ahead of what waited', () => {
  const bench = working();
  watch(bench, hour);
  queue(bench, 'next job');
  expect(bench.summary.state).toBe('working');
  bench.stop();
  expect(bench.summary).toMatchObject({ state: 'paused', until: bench.now + hour });
  expect(hasWorkPending({ ...bench.run, summary: bench.summary })).toBe(true);
  bench.wait(hour);
  expect(bench.receive()).toContain('check CI');
  bench.stop();
  expect(bench.receive()).toBe('next job');
  bench.stop();
  expect(hasWorkPending({ ...bench.run, summary: bench.summary })).toBe(false);
});

test("the user's own prompts and answers pass, and the run parks again", () => {
  const bench = parked();
  queue(bench, 'next job');
  bench.dispatch({ type: 'decision.request', decision: { id: 'd1', question: 'Which?', options: ['Red'] } });
  bench.answer(bench.run.inbox.items[0].options[0].id);
  expect(bench.receive()).toContain('Red');
  bench.stop();
  expect(bench.answerTo(bench.prompt('One more thing')).outcome).toBe('passed');
  bench.stop();
  expect(bench.summary.state).toBe('paused');
  expect(sending(bench)).toBeUndefined();
});

test('Send now passes, and cancelling lets the rest go', () => {
  const bench = parked();
  for (const text of ['first', 'second']) bench.dispatch({ type: 'queue.add', text, when: 'turn' });
  bench.dispatch({ type: 'queue.sendNow', itemId: bench.run.queue.items[1].id });
  expect(bench.receive()).toContain('second');
  bench.stop();
  expect(sending(bench)).toBeUndefined();
  bench.dispatch({ type: 'watcher.cancel', watcherId: bench.run.watchers.pending[0].id });
  expect(bench.receive()).toContain('first');
});

test('wake-ups that came due in sleep arrive in order', () => {
  const bench = parked();
  watch(bench, 2 * hour, 'warm', 'second');
  watch(bench, 3 * hour, 'warm', 'third');
  queue(bench, 'next job');
  bench.now += 9 * hour;
  bench.dispatch({ type: 'tick' });
  bench.receive();
  expect(bench.heard.join()).toMatch(/check CI.*second.*third/);
});

test('an interrupted run is resumed for its wake-up', () => {
  const bench = parked();
  bench.now += 2 * hour;
  bench.crash();
  bench.wait(5 * second);
  bench.startContext('resume');
  expect(bench.receive()).toContain('check CI');
  bench.stop();
  bench.crash();
  bench.wait(hour);
  expect([timesHeard(bench, 'check CI'), bench.summary.state]).toEqual([1, 'interrupted']);
});

test('ending a run cancels its wake-ups', () => {
  const bench = parked();
  bench.dispatch({ type: 'agent.exited', code: 0, crashed: false });
  expect(bench.run.watchers.pending).toEqual([]);
  expect(() => watch(bench, hour)).toThrow(/ended/);
});

test('a large context whose cache will lapse writes notes at parking, and wakes from them', () => {
  const bench = parked('cheaper', { tokens: 150_000 });
  expect(bench.receive()).toContain('handoff notes');
  finishNotes(bench);
  expect([bench.summary.state, bench.effectsOf('agent.clear')]).toEqual(['paused', []]);
  bench.wait(hour);
  bench.startContext('clear');
  expect(bench.receive()).toContain('Half done.');
  expect(timesHeard(bench, 'check CI')).toBe(1);
  expect(english(bench.run.watchers.last.reason)).toContain('less than sending 150k again');
});

test.each([
  [{ tokens: 20_000 }, 'no more than a fresh start'],
  [{ tokens: 150_000, cache: { warm: true, expiresAt: Number.MAX_SAFE_INTEGER } }, 'still cached'],
])('%j is cheaper warm, and needs no notes', (report, reason) => {
  const bench = parked('cheaper', report);
  bench.wait(hour);
  expect(bench.receive()).toContain('check CI');
  expect(english(bench.run.watchers.last.reason)).toContain(reason);
});

test('work after the notes has them written again, and without notes the context stays', () => {
  const bench = parked('fresh');
  bench.receive();
  finishNotes(bench);
  bench.prompt('One more thing');
  bench.stop();
  expect(bench.receive()).toContain('handoff notes');
  bench.dispatch({ type: 'turn.interrupted' });
  bench.wait(hour);
  expect(bench.run.watchers.last.how).toBe('warm');
});

test('a promise to check back gets an offer that blocks nothing', () => {
  const bench = working();
  bench.stop("I'll check back in 20 minutes.");
  expect(bench.summary).toMatchObject({ state: 'idle', waiting: 1 });
  bench.answer('wake');
  expect(bench.summary).toMatchObject({ state: 'paused', until: bench.now + 20 * minute });
});

import { staggerOf } from '@core/features/limits/timing';
import { hour, minute } from '@core/format';
import { expect, test } from 'vitest';
import { finishNotes, queue, sending, timesHeard, working } from '../../nights/support';

const stagger = staggerOf('run1');
const fail = (bench, error = 'rate_limit', message = 'API Error') =>
  bench.dispatch({ type: 'turn.failed', error, message });

test("one nudge comes two minutes after the plan's reset, and the queue waits behind it", () => {
  const bench = working();
  queue(bench, 'next job');
  bench.report({
    plan: {
      fiveHour: { percent: 100, resetsAt: bench.now + hour },
      weekly: { percent: 40, resetsAt: bench.now + 90 * hour },
    },
  });
  fail(bench);
  expect(bench.summary).toMatchObject({ state: 'paused', until: bench.now + hour + 2 * minute + stagger });
  bench.wait(hour + minute);
  expect(sending(bench)).toBeUndefined();
  bench.wait(2 * minute);
  expect(bench.receive()).toContain('try again');
  bench.stop();
  expect(bench.receive()).toBe('next job');
  expect(bench.journal('pause')).toMatchObject([{ cause: 'limit' }]);
});

test('runs return at different times', () => {
  expect(new Set(['0a1b2c3d', '9f8e7d6c', '11223344'].map(staggerOf)).size).toBe(3);
});

test('it stands down when the client goes on by itself, but not for a late report', () => {
  const bench = working();
  fail(bench);
  bench.respond(5000);
  expect(bench.summary.state).toBe('paused');
  bench.shell('ls');
  bench.stop();
  bench.wait(hour);
  expect([sending(bench), bench.summary.state]).toEqual([undefined, 'idle']);
});

test('an outage backs off up to a cap, and a success starts it over', () => {
  const bench = working();
  const waitOut = () => {
    fail(bench, 'overloaded');
    const wait = bench.summary.until - bench.now;
    bench.wait(wait);
    bench.receive();
    return (wait - stagger) / minute;
  };
  expect(Array.from({ length: 6 }, waitOut)).toEqual([1, 2, 4, 8, 15, 15]);
  bench.shell('ls');
  expect(waitOut()).toBe(1);
});

test('a reset that has passed is believed only once', () => {
  const bench = working();
  const failWithOldReset = () => {
    fail(bench);
    bench.dispatch({ type: 'limit.resetFound', at: bench.now - hour });
  };
  failWithOldReset();
  bench.receive();
  failWithOldReset();
  expect(bench.summary.until).toBe(bench.now + 2 * minute + stagger);
});

test.each([['authentication_failed'], ['billing_error'], ['model_not_found'], ['unknown', 'API Error: 403 no']])(
  '%s asks the user',
  (error, message = '') => {
    const bench = working();
    queue(bench, 'next job');
    fail(bench, error, message);
    bench.wait(9 * hour);
    expect([bench.summary.state, sending(bench)]).toEqual(['needs-you', undefined]);
    bench.answer('retry');
    expect(sending(bench)).toBe('limit');
  },
);

test('a handoff finishes after a limit cut its notes short', () => {
  const bench = working();
  bench.respond(300_000);
  bench.shell('ls');
  fail(bench);
  bench.wait(2 * minute);
  bench.receive();
  finishNotes(bench);
  bench.startContext('clear');
  expect(bench.receive()).toContain('Half done.');
  expect(timesHeard(bench, 'time to try again')).toBe(1);
});

import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';

const place = { path: 'a.ts', side: 'new', line: 3, lastLine: 3, quote: ['let a;'] };
const comment = (bench, id, text, more = {}) =>
  bench.dispatch({ type: 'review.comment', comment: { ...place, id, text, ...more } });

test('comments go as one message, once, and only the remarks count as the user’s words', () => {
  const bench = Bench.started();
  comment(bench, '1', 'Draft');
  comment(bench, '2', 'Keep this', { side: 'old', lastLine: 4, commit: 'abc1234' });
  comment(bench, '3', 'Dropped');
  comment(bench, '1', 'Use const');
  bench.dispatch({ type: 'review.uncomment', id: '3' });
  bench.dispatch({ type: 'review.submitted' });
  bench.dispatch({ type: 'review.submitted' });
  bench.receive();
  bench.stop();
  const [message, ...others] = bench.heard.filter((text) => text.includes('reviewed'));
  expect(message.split('\n\n').slice(1)).toEqual([
    '"a.ts", line 3:\n> let a;\nComment: Use const',
    '"a.ts", lines 3-4 before the change in commit abc1234:\n> let a;\nComment: Keep this',
  ]);
  expect([others, bench.run.outbox.waiting, bench.run.outbox.sending]).toEqual([[], [], undefined]);
  expect(JSON.stringify(bench.run.instructions)).toContain('Use const');
  expect(JSON.stringify(bench.run.instructions)).not.toContain('let a');
});

test('a comment that no message could hold is refused, and the others stay', () => {
  const bench = Bench.started();
  comment(bench, '1', 'Short');
  expect(() => comment(bench, '2', 'x'.repeat(200_000))).toThrow('more than one message');
  expect(bench.run.review.comments).toHaveLength(1);
});

test('a revert starts no turn, and is told with the next prompt', () => {
  const bench = Bench.started();
  bench.dispatch({ type: 'review.reverted', paths: ['a.ts'], line: 7 });
  expect(bench.run.outbox.sending).toBeUndefined();
  bench.prompt('Go on');
  expect(bench.heard.join()).toContain('reverted the change near line 7 of "a.ts"');
});

test('a mark can be taken off, and the last look never moves back', () => {
  const bench = Bench.started();
  for (const [version, isViewed] of [
    ['a', true],
    ['b', true],
    ['b', true],
    ['a', false],
  ])
    bench.dispatch({ type: 'review.mark', version, isViewed });
  for (const upTo of [9, 5]) bench.dispatch({ type: 'review.look', upTo });
  expect(bench.run.review).toEqual({ comments: [], viewed: ['b'], lookedUpTo: 9 });
});

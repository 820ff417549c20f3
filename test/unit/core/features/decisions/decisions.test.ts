import { chosenOption } from '@core/features/decisions/choice';
import { expect, test } from 'vitest';
import { askDecision, working } from '../queue/support';

test.each([
  ['2', 1],
  ['２.', 1],
  [' OIL ', 0],
  ['1', 2],
  ['4', -1],
  ['oil, but only in winter', -1],
])('%j names option %i', (answer, index) => expect(chosenOption(['Oil', 'Electric', '1'], answer)).toBe(index));

test('a decision holds nothing up, and its answer arrives with the question at the next boundary', () => {
  const bench = working();
  askDecision(bench, 'd1', 'Which lamp?', ['Oil', 'Electric']);
  expect(bench.summary).toMatchObject({ state: 'working', waiting: 1 });
  bench.answer('2');
  expect(bench.shell('ls')).toEqual([expect.stringContaining('Which lamp?\nAnswer: Electric')]);
  expect(bench.journal('decision').map(({ answer }) => answer)).toEqual([undefined, 'Electric']);
  expect(bench.run.decisions.open).toEqual([]);
});

test('an answer wakes an idle run, and a dismissal does not', () => {
  const bench = working();
  askDecision(bench, 'd1', 'Which lamp?');
  askDecision(bench, 'd2', 'Which colour?');
  bench.stop();
  bench.answer('dismiss');
  expect(bench.summary.state).toBe('idle');
  bench.answer('text', 'Red');
  expect(bench.receive()).toContain('Answer: Red');
  expect(bench.heard.at(-1)).toContain('dismissed decision d1');
});

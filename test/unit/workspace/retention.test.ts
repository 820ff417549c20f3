import { day, hour, minute } from '@core/format';
import { expect, test } from 'vitest';
import { squeezed, thinned } from '../../../electron/workspace/retention';

const night = Array.from({ length: 480 }, (_, n) => ({
  id: String(n),
  runId: 'a',
  at: n * minute,
  reason: { 0: 'start', 33: 'milestone', 77: 'before-restore' }[n] ?? 'tools',
}));

test('checkpoints thin with age, and the ends, the milestones and a recent undo stay', () => {
  const keptAfter = (time) => thinned(night, 8 * hour + time).map(({ id }) => Number(id));
  expect(keptAfter(0)).toHaveLength(120 + 36 + 3);
  expect(keptAfter(2 * day)).toEqual([0, 33, 59, 77, 119, 179, 239, 299, 359, 419, 479]);
  expect(keptAfter(8 * day)).toEqual([0, 33, 479]);
});

test('for room, a whole run goes only when nothing else is left and it has long been idle', () => {
  const ends = [night[0], night[479]];
  expect(squeezed(night, day, 'b')).toHaveLength(241);
  expect(squeezed(ends, day, 'b')).toEqual(ends);
  expect(squeezed(ends, 3 * day, 'a')).toEqual(ends);
  expect(squeezed(ends, 3 * day, 'b')).toEqual([]);
});

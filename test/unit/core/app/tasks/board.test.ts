import { laneOf, nextReview, reviewOf, tasksIn } from '@core/app/tasks/board';
import { viewOfTask } from '@core/app/tasks/view';
import { expect, test } from 'vitest';

const rested = (id, verdict, more = {}) =>
  viewOfTask({
    id,
    stage: 'resting',
    runId: `run-${id}`,
    site: { base: 'base' },
    result: { verdict, commit: id, flags: [], size: { files: 1 } },
    ...more,
  });

test('a task whose merge did not go through needs the user, although its own check passed', () => {
  const tasks = [
    rested('t1', 'ready'),
    rested('t2', 'ready', { obstacle: {} }),
    rested('t3', 'ready', { stage: 'merging' }),
  ];
  expect(tasks.map(laneOf)).toEqual(['ready', 'stuck', 'active']);
});

test('closed tasks are listed latest first', () => {
  const tasks = [1, 2].map((since) => rested(`t${since}`, 'ready', { stage: 'merged', since }));
  expect(tasksIn(tasks, 'merged').map(({ id }) => id)).toEqual(['t2', 't1']);
});

test('the reviews go down the page and round again, past tasks with nothing to read', () => {
  const empty = rested('t3', 'blocked', { result: { verdict: 'blocked', commit: 'base', size: { files: 0 } } });
  const tasks = [rested('t1', 'failing'), rested('t2', 'ready'), empty, rested('t4', 'ready', { stage: 'merged' })];
  const after = (id) => nextReview(tasks, id)?.runId;
  expect([undefined, 't2', 't1', 't4'].map(after)).toEqual(['run-t2', 'run-t1', 'run-t2', 'run-t2']);
  expect(nextReview([tasks[0]], 't1')).toBeUndefined();
  expect(reviewOf(tasks[0]).query).toEqual({ commit: 't1', base: 'base' });
});

import { viewOf } from '@core/app/run-view';
import { restOf } from '@core/app/tasks/runs';
import { features } from '@core/features';
import { minute } from '@core/format';
import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';

function taskRun(settings = {}) {
  const bench = Bench.started(settings);
  bench.run = { ...bench.run, assignment: { task: { id: 't1', checkout: '/tmp/main', variables: {} } } };
  bench.prompt('Work', 'sentinel');
  return bench;
}

const restIn = (bench, isAway) => restOf(viewOf(bench.run, bench.settings, features), isAway, bench.now);

test.each(['/tmp/main/a.txt', '../other/a.txt'])('an edit of %s is denied, whatever the permissions', (path) => {
  const bench = taskRun({ 'permissions.edit-outside': 'default' });
  const { id } = bench.call('Write', { file_path: path, content: '' });
  expect(bench.answerTo(id)).toMatchObject({ outcome: 'denied', reason: expect.stringContaining('own worktree') });
});

test('the round is over only once the work is committed, and then the client ends', () => {
  const bench = taskRun();
  bench.stop();
  expect(restIn(bench, true)).toBeUndefined();
  bench.dispatch({ type: 'task.committed', commit: 'abc' });
  expect(restIn(bench, true)).toEqual({});
  bench.dispatch({ type: 'task.rested' });
  expect(bench.run.process.phase).toBe('stopping');
});

test('a client in which the user has typed stays', () => {
  const bench = taskRun();
  bench.prompt('One more thing');
  bench.stop();
  bench.dispatch({ type: 'task.rested' });
  expect(bench.run.process.phase).toBe('running');
});

test('a run that waits for a user who is away gives up its slot', () => {
  const bench = taskRun();
  bench.dispatch({ type: 'turn.failed', error: 'authentication_failed', message: 'Please log in' });
  expect(restIn(bench, true)).toBeUndefined();
  bench.wait(10 * minute);
  expect(restIn(bench, false)).toBeUndefined();
  expect(restIn(bench, true)?.cutShort).toBeDefined();
});

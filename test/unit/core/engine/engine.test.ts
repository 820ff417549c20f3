import { inOrder } from '@core/engine/order';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';

test('a guard that throws lets nothing through', () => {
  const bench = Bench.started();
  bench.prompt('Work');
  bench.mayFail = true;
  bench.run = { ...bench.run, guard: { ...bench.run.guard, grants: {} } };
  expect(bench.answerTo(bench.call('Bash', { command: 'rm -rf ~' }).id).outcome).toBe('denied');
  expect(bench.run.notices.warnings).toHaveLength(1);
});

test('a feature comes behind those that it names, and the rest keep their order', () => {
  const features = [{ name: 'a', after: ['c'] }, { name: 'b' }, { name: 'c', after: ['d'] }, { name: 'd' }];
  expect(inOrder(features).map(({ name }) => name)).toEqual(['d', 'c', 'a', 'b']);
});

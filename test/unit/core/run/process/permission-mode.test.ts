import { expect, it } from 'vitest';
import { Bench } from '../../../support/bench';

const report = (bench, mode, more = {}) => bench.dispatch({ type: 'mode.reported', mode, isChosen: false, ...more });

it.each([
  ['an approved plan', [['plan', { asked: 'plan' }], ['acceptEdits']], 'acceptEdits'],
  ['a model with no auto mode', [['manual', { asked: 'auto' }]], 'auto'],
  ["the user's own choice of manual", [['manual', { asked: 'auto', isChosen: true }]], 'manual'],
  ['a later move to manual', [['auto'], ['manual']], 'manual'],
  ["the client's own default of manual", [['manual']], undefined],
])('after %s the next launch asks for the right mode', (_name, reports, wanted) => {
  const bench = Bench.started();
  for (const [mode, more] of reports) report(bench, mode, more);
  bench.crash();
  bench.dispatch({ type: 'run.resume' });
  expect(bench.run.permissionMode).toEqual({ wanted });
});

it('says once in an absence that a run only plans, and that its plan waits', () => {
  const bench = Bench.started();
  report(bench, 'plan');
  bench.prompt('Build it');
  expect(bench.journal('notice')).toEqual([]);
  bench.world = { away: true };
  bench.shell('ls');
  bench.request('permission.requested', { call: bench.call('ExitPlanMode', {}) });
  expect(bench.journal('notice')).toHaveLength(1);
  expect(JSON.stringify(bench.run.notices.warnings)).toContain('plan mode');
  expect(bench.summary.state).toBe('needs-you');
});

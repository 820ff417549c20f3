import { verbatim } from '@core/phrase';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';

function running(project) {
  const bench = Bench.started();
  const setUnreadable = (unreadable) => {
    bench.world = { ...bench.world, settings: { all: {}, projects: {}, unreadable } };
    bench.dispatch({ type: 'tick' });
  };
  setUnreadable([{ project, cause: verbatim('budget.usd') }]);
  const before = bench.effectsOf('agent.launch').length;
  return { bench, mend: () => setUnreadable([]), launches: () => bench.effectsOf('agent.launch').length - before };
}

const exit = (bench, crashed = false) => bench.dispatch({ type: 'agent.exited', code: 0, crashed });

test.each([
  ['a resume', false, (bench) => bench.dispatch({ type: 'run.resume' })],
  ['a fresh start', false, (bench) => bench.dispatch({ type: 'process.relaunch', fresh: true })],
  ['the restart after a crash', true, (bench) => bench.wait(5000)],
])('%s waits, and says so, until the limits can be read', (_route, crashed, start) => {
  const { bench, mend, launches } = running();
  exit(bench, crashed);
  start(bench);
  expect([launches(), bench.summary.state]).toEqual([0, 'needs-you']);
  expect(JSON.stringify(bench.run.inbox.items)).toContain('budget.usd');
  mend();
  expect([launches(), bench.run.inbox.items]).toEqual([1, []]);
});

test('a live run may change its process', () => {
  const { bench, launches } = running();
  bench.dispatch({ type: 'process.relaunch', model: 'sonnet', fresh: false });
  exit(bench);
  expect(launches()).toBe(1);
});

test("another project's limits hold nothing up", () => {
  const { bench, launches } = running('/another');
  exit(bench);
  bench.dispatch({ type: 'run.resume' });
  expect(launches()).toBe(1);
});

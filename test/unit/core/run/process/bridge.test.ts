import { mayAddTools, mayLoadBridge } from '@core/run/process/refusals';
import { expect, it } from 'vitest';
import { Bench } from '../../../support/bench';

it('a run that loses its bridge in mid-turn is resumed without it, and keeps its tools', () => {
  const bench = Bench.started();
  bench.prompt('Go');
  bench.call('Read', { file_path: 'a' });
  bench.dispatch({ type: 'bridge.lost' });
  bench.dispatch({ type: 'bridge.lost' });
  expect(bench.effectsOf('agent.stop')).toHaveLength(1);
  bench.dispatch({ type: 'agent.exited', crashed: false });
  expect(bench.effectsOf('agent.launch').at(-1).resume).toBeDefined();
  expect([mayLoadBridge(bench.run), mayAddTools(bench.run), bench.run.notices.warnings.length]).toEqual([
    false,
    true,
    1,
  ]);
});

it("a response that is read late does not take back the bridge's newer figure", () => {
  const bench = Bench.started();
  bench.prompt('Go');
  const { sessionId } = bench.run.usage.contexts.at(-1);
  bench.dispatch({ type: 'context.measured', sessionId, tokens: 50_000 });
  bench.respond(40_000, { isLate: true });
  expect(bench.run.usage.tokens).toBe(50_000);
  bench.respond(60_000, { isLate: true });
  expect(bench.run.usage.tokens).toBe(60_000);
  bench.dispatch({ type: 'context.measured', sessionId, tokens: 30_000 });
  bench.dispatch({ type: 'context.measured', sessionId: 'an earlier one', tokens: 90_000 });
  expect(bench.run.usage.tokens).toBe(30_000);
});

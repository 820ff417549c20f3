import { english } from '@core/phrase';
import { expect, test } from 'vitest';
import { working } from '../../nights/support';

/** Spends five cents a request until the run begins to finish. */
function spendWith(subagents, action = 'finish') {
  const bench = working({ 'budget.usd': 3, 'budget.action': action });
  const ids = Array.from({ length: subagents }, (_, n) => `s${n}`);
  for (const id of ids) bench.dispatch({ type: 'subagent.started', id, agentType: 'general-purpose' });
  let requests = 0;
  while (!bench.run.budget.stop) {
    bench.request('tools.settled', { callIds: [], subagentId: ids[requests % subagents] });
    bench.dispatch({ type: 'cost.reported', sessionId: bench.sessionId, usd: ++requests / 20 });
  }
  return { bench, ids, usd: requests / 20 };
}

test('the more subagents must report, the earlier finishing begins', () => {
  expect(spendWith(0).usd).toBe(3);
  expect(spendWith(2).usd).toBeCloseTo(2.7, 0.9);
  expect(spendWith(8).usd).toBeCloseTo(1.8, 0.9);
  expect(spendWith(8, 'ask').usd).toBe(3);
});

test('first requests that are all paid for at once do not pass for dear ones', () => {
  const bench = working({ 'budget.usd': 3, 'budget.action': 'finish' });
  const ids = Array.from({ length: 8 }, (_, n) => `s${n}`);
  for (const id of ids) bench.dispatch({ type: 'subagent.started', id, agentType: 'general-purpose' });
  bench.dispatch({ type: 'cost.reported', sessionId: bench.sessionId, usd: 0.4 });
  for (const subagentId of ids) bench.request('tools.settled', { callIds: [], subagentId });
  expect(bench.run.budget.stop).toBeUndefined();
});

test('the run stays paused as its subagents end, until the limit is raised', () => {
  const { bench, ids } = spendWith(8);
  for (const id of ids) bench.dispatch({ type: 'subagent.stopped', id });
  bench.shell('ls');
  bench.writeNotes('Half done.\nSTATUS: continue');
  bench.stop();
  expect(english(bench.summary.activity)).toBe('Paused at its budget');
  bench.dispatch({ type: 'budget.goOn' });
  expect(bench.receive()).toContain('allows more work');
});

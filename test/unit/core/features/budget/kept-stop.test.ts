import { hour } from '@core/format';
import { expect, test } from 'vitest';
import { finishNotes, queue, working } from '../../nights/support';

function share(bench, usd?) {
  bench.world = { sharedSpending: usd ? { since: 1, usd, workedMs: 0, handoffs: 0 } : null };
  bench.dispatch({ type: 'tick' });
}

test('a stop that is kept outlasts its limit, until the user lets the run go on', () => {
  const bench = working({ 'budget.all.usd': 10, 'budget.all.action': 'finish' });
  queue(bench, 'next job');
  share(bench, 10);
  bench.shell('ls');
  finishNotes(bench);
  bench.dispatch({ type: 'budget.keepStop' });
  share(bench);
  bench.wait(hour);
  expect(bench.summary.state).toBe('paused');
  bench.dispatch({ type: 'budget.goOn' });
  expect(bench.receive()).toContain('budget allows more');
});

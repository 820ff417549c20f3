import { formatTrace } from '@core/engine/trace';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';

test('the trace names the emitter of each event, and holds none of its text', () => {
  const bench = Bench.started({ 'checkpoints.enabled': false });
  bench.trace = [];
  bench.prompt('A secret');
  expect(formatTrace(bench.trace).split('\n')).toEqual([
    '2030-01-07T20:00:00.000Z prompt.submitted',
    '  gates → gate.closed',
    '  turn → turn.started',
  ]);
  expect(JSON.stringify(bench.trace)).not.toContain('secret');
});

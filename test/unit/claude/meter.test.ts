import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Meter } from '../../../electron/agents/claude/meter';
import { scratchFolder } from '../support/scratch';

it('counts a cost that is written late, though no status line runs in the next context', () => {
  const folder = scratchFolder();
  const costs = {};
  const meter = new Meter({ dispatch: ({ sessionId, usd }) => (costs[sessionId] = usd) }, undefined);
  const start = (id) => meter.follow(id, join(folder, id), () => {});
  const writeCost = (id, totalCostUSD) =>
    appendFileSync(join(folder, id), `${JSON.stringify({ type: 'cost-state', totalCostUSD })}\n`);

  start('first');
  start('second');
  writeCost('first', 1);
  start('third');
  writeCost('second', 2);
  writeCost('third', 3);
  meter.close();

  expect(costs).toEqual({ first: 1, second: 2, third: 3 });
});

import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { day } from '@core/format';
import { expect, test } from 'vitest';
import { Host } from '../../../electron/host/host';
import { Archive } from '../../../electron/services/history/archive';
import { sweep } from '../../../electron/services/history/retention';
import { storePastRun } from '../support/past-runs';
import { scratchFolder } from '../support/scratch';

function archiveOf(...runs) {
  const home = scratchFolder();
  for (const run of runs) storePastRun(home, run);
  const host = new Host(home, Promise.resolve({}));
  return { home, host, archive: new Archive(host) };
}

test('a search finds every word across project, objective and notes, and passes over a broken run', async () => {
  const { archive, home } = archiveOf(
    {
      id: 'aaaa',
      at: 1e12,
      project: '/work/shop',
      objective: 'Fix checkout',
      journal: [{ kind: 'notes', text: 'The VAT 計算が違う' }],
    },
    { id: 'bbbb', at: 2e12, project: '/work/blog', objective: 'Fix feeds' },
    { id: 'cccc' },
  );
  writeFileSync(join(home, 'runs/cccc/run.json'), '{"format":1,"run":{"id":"cccc","project":"/","createdAt":1}}');
  const found = async (query) => (await archive.search(query)).map(({ id }) => id);
  expect(await found(' FIX ')).toEqual(['bbbb', 'aaaa']);
  expect(await found('shop ｖａｔ 計算')).toEqual(['aaaa']);
  expect(await found('blog vat')).toEqual([]);
});

test('cost is counted once, on the day it was spent, as the journal grows', async () => {
  const at = new Date(2030, 0, 7, 23).getTime();
  const { archive, home } = archiveOf({ id: 'aaaa', at, usd: 2 });
  await Promise.all([archive.costs(), archive.costs()]);
  appendFileSync(
    join(home, 'runs/aaaa/journal.jsonl'),
    `${JSON.stringify({ kind: 'cost', at: at + day / 12, usd: 3 })}\n`,
  );
  expect((await archive.costs()).map((cost) => [new Date(cost.day).getDate(), cost.usd])).toEqual([
    [7, 2],
    [8, 3],
  ]);
});

test('retention deletes only runs that ended long ago, and only once it is set', async () => {
  const at = Date.now() - 31 * day;
  const { archive, host } = archiveOf(
    { id: 'ancient', at },
    { id: 'interrupted', at, phase: 'interrupted' },
    { id: 'crashed', at, phase: 'running' },
    { id: 'recent', at: at + 2 * day },
  );
  await sweep(host, archive);
  expect(host.store.runIds()).toHaveLength(4);
  host.settings.set('history.retentionDays', '30 days');
  await sweep(host, archive);
  expect(host.store.runIds().toSorted()).toEqual(['crashed', 'interrupted', 'recent']);
});

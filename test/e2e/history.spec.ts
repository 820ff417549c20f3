import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { day } from '@core/format';
import { frontierMax } from '@core/prompts/policy';
import { bash, expect, newestText, test } from '../support';
import { expectAccessible } from '../support/accessible';
import { storePastRun } from '../unit/support/past-runs';
import { sessionOf, setting } from './session-window';

test('History finds, resumes and deletes past runs; Activity searches 100,000 calls', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project('harbour');
  const calls = Array.from({ length: 100_000 }, (_, n) => ({
    kind: 'tool',
    id: `call-${n}`,
    tool: 'Bash',
    action: 'shell',
    summary: `node survey.mjs --buoy=${n}`,
    outcome: 'ok',
  }));
  const notes = { kind: 'notes', text: 'The north pier still needs dredging.', status: 'continue' };
  const store = (run) => storePastRun(sandbox.sentinelHome, run);
  store({
    id: 'aaaaaa',
    project,
    objective: 'Survey the harbour',
    at: Date.now() - 2 * day,
    usd: 12,
    journal: [...calls, notes],
  });
  store({
    id: 'bbbbbb',
    project: sandbox.project('ferry'),
    objective: 'Print the timetable',
    at: Date.now() - 20 * day,
    usd: 3,
  });
  await sentinel.launch();
  await (await sentinel.page('#/home')).waitForLoadState();
  await sentinel.value('window.show', { name: 'home', route: { section: 'history' } });
  const history = await sentinel.page('#/home/history');
  const listed = history.getByRole('list', { name: 'Past runs' }).getByRole('button');
  const costs = history.getByRole('region', { name: 'Cost by day' });

  await expect(costs).toContainText(/\$15\.00.*harbour \$12\.00.*ferry \$3\.00/);
  await expectAccessible(history);
  await costs.getByRole('radio', { name: '7 days' }).click();
  await expect(costs).not.toContainText('ferry');
  await history.getByRole('textbox', { name: 'Keep past runs for' }).fill('90 days');
  await listed.filter({ hasText: 'ferry' }).click();
  await setting(sentinel, 'history.retentionDays').toBe('90');
  await history.getByRole('button', { name: 'Delete' }).click();
  await history.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(listed).toHaveCount(1);
  expect(existsSync(join(sandbox.sentinelHome, 'runs', 'bbbbbb'))).toBe(false);

  await history.getByRole('searchbox').fill('timetable');
  await expect(history.getByText('No run matches')).toBeVisible();
  await history.getByRole('searchbox').fill('DREDGING pier');
  await listed.click();
  await expect(history.getByRole('region', { name: 'Handoff notes' })).toBeVisible();
  await expectAccessible(history);
  await sentinel.value('profile.apply', { name: 'frontier-max' });
  model.reply('Dredging now.');
  await history.getByRole('button', { name: 'Start fresh from the notes' }).click();
  const fresh = await model.waitFor(notes.text);
  expect(newestText(fresh)).toContain('Survey the harbour');
  expect(JSON.stringify(fresh.body.system)).toContain(frontierMax);
  expect(fresh.body).toMatchObject({ output_config: { effort: 'xhigh' } });

  const { page, panel, open, shows, idle } = await sessionOf(sentinel, 'aaaaaa');
  await page.getByRole('button', { name: 'Control Room' }).click();
  await open('Activity');
  const rows = panel.getByRole('list', { name: 'Tool calls' }).getByRole('listitem');
  await expect(rows.first()).toContainText('--buoy=99999');
  expect(await rows.count()).toBeLessThan(50);

  await rows.first().evaluate((row) => row.closest('div').scrollTo(0, 5000));
  await expect(rows.first()).not.toContainText('--buoy=99999');
  const reading = await rows.first().textContent();
  await idle();
  model.reply(bash('echo one more'));
  await sentinel.output('queue', '--run', 'aaaaaa', 'Go on');
  await expect(panel).toContainText('100,001');
  await expect(rows.first(), 'a new call does not move what is being read').toHaveText(reading);
  await panel.getByRole('searchbox').fill('BUOY=31415 survey');
  await expect(rows).toHaveText([/--buoy=31415/]);

  await idle();
  await sentinel.output('stop', '--run', 'aaaaaa');
  await history.getByRole('button', { name: 'Resume' }).click();
  await idle();
  await shows('Dredging now.');
});

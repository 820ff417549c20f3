import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerStyles, frontierMax } from '@core/prompts/policy';
import { bash, callTool, expect, newestText, say, test, wholeText, write } from '../support';
import { expectAccessible } from '../support/accessible';
import { storePastRun } from '../unit/support/past-runs';

const day = 86_400_000;
const sections = ['Overview', 'Context', 'Activity', 'Operations', 'Guardrails', 'Behaviour', 'Setup'];

/** A run's window, as its user works it. */
async function sessionOf(sentinel, id) {
  const page = await sentinel.window(id);
  const panel = page.getByRole('complementary', { name: 'Control Room' });
  const idle = () => expect.poll(async () => (await sentinel.view(id)).summary.state, { timeout: 60_000 }).toBe('idle');
  const shows = (text) => expect.poll(async () => (await sentinel.screen(id)).replaceAll(/\s+/g, ' ')).toMatch(text);
  async function type(line) {
    await page.locator('.xterm textarea').focus();
    await page.keyboard.insertText(line);
    await shows(`❯ ${line.trim()}`);
    await page.keyboard.press('Enter');
  }
  async function enter(name, value) {
    await panel.getByRole('textbox', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }
  const open = (name) => panel.getByRole('tab', { name }).click();
  const bridged = () => expect.poll(async () => (await sentinel.view(id)).process.bridge).toBe(true);
  return { page, panel, idle, shows, type, enter, open, bridged };
}

const setting = (sentinel, key, project?) => expect.poll(() => sentinel.value('settings.get', { key, project }));

async function choose(page, name, option) {
  await page.getByRole('combobox', { name }).click();
  await page.getByRole('option', { name: option }).click();
}

test('a setting changed in each section of the panel changes what the client does', async ({
  sentinel,
  sandbox,
  model,
}) => {
  test.slow();
  const project = sandbox.project('lighthouse');
  await sentinel.launch();
  const id = await sentinel.open({ project, args: ['--allowedTools', 'Write', 'Bash'] });
  const { page, panel, idle, shows, type, enter, open } = await sessionOf(sentinel, id);
  async function turn(prompt, ...replies) {
    await idle();
    model.reply(...replies);
    await type(prompt);
    return model.waitFor(prompt);
  }
  await idle();
  await page.getByRole('button', { name: 'Control Room' }).click();

  await test.step('Overview and Activity show the work', async () => {
    const steps = [
      { title: 'Lay the base', status: 'done' },
      { title: 'Fit the lamp', status: 'doing' },
    ];
    await turn(
      'Build the lighthouse',
      callTool('mcp__sentinel__milestones', { steps }, { tokens: 30_000 }),
      write(join(project, 'base.test.mjs'), "import test from 'node:test';\ntest('stands', () => {});\n", {
        tokens: 50_000,
      }),
      bash('echo "Visible for 20 miles." >> README.md && node --test', { tokens: 70_000 }),
      bash('cat lamp.txt', { tokens: 80_000 }),
      say('The base stands.', { tokens: 90_000 }),
    );
    await shows('The base stands.');
    await expect(panel.getByRole('region', { name: 'Git' })).toContainText(/main.*Changed files2/);
    await panel.getByRole('button', { name: 'See the diffs' }).click();
    await expect(panel.getByRole('region').first()).toContainText(/^Needs a look.*cat lamp.txt/);
    await panel.getByRole('region', { name: 'Changed files' }).getByRole('button', { name: 'README.md' }).click();
    await expect(panel).toContainText('+Visible for 20 miles.');
  });

  await test.step('Guardrails: a denied commit is not made', async () => {
    await open('Guardrails');
    await panel.getByRole('radiogroup', { name: 'Commit' }).getByRole('radio', { name: 'Deny' }).click();
    await panel.getByLabel('Command to try').fill('git commit -am Base');
    await expect(panel.getByRole('region', { name: 'Try a command' })).toContainText('Denied');
    await turn('Commit it', bash('git commit -am Base', { tokens: 100_000 }), say('Not allowed.', { tokens: 110_000 }));
    await model.waitFor('Sentinel blocked this call');
    expect(sandbox.git(project, 'rev-list', '--count', 'HEAD')).toBe('1');
    await open('Activity');
    await expect(panel.getByRole('region', { name: 'Needs a look' })).toContainText('BaseMakes a commit');
  });

  await test.step('Behaviour: the text shown reaches the model as a note, and the system prompt stays', async () => {
    await open('Behaviour');
    await panel.getByRole('switch', { name: 'Frontier Max' }).click();
    await choose(page, 'Answer style', 'Quest');
    await panel.getByRole('button', { name: 'Note on a change of policy' }).click();
    await expect(panel.locator('pre')).toContainText(answerStyles.quest);
    const request = await turn('Go on', say('Onward.', { tokens: 120_000 }));
    expect(newestText(request)).toContain(await panel.locator('pre').textContent());
    expect(request.body.system.at(-1)).toEqual(model.main()[0].body.system.at(-1));
  });

  await test.step('Context: a lower threshold starts a handoff, whose notes are kept', async () => {
    await open('Context');
    await enter('Hand off at', '150K');
    await setting(sentinel, 'autopilot.threshold').toBe('150k');
    const notes = write(join(project, 'NEXT_SESSION_PROMPT.md'), 'The lamp is next.\nSTATUS: continue\n', {
      tokens: 162_000,
    });
    await turn(
      'Look around',
      say('Looked.', { tokens: 160_000 }),
      notes,
      say('Written.', { tokens: 163_000 }),
      say('Resumed.', { tokens: 30_000 }),
    );
    expect(wholeText(await model.waitFor('<notes file='))).toContain(frontierMax);
    await panel.getByRole('button', { name: /^Handoff 1.*Resumed/ }).click();
    await expect(panel.locator('pre')).toContainText('The lamp is next.');
    await expect(panel.getByRole('figure')).toContainText('Handoffs: 1');
  });

  await test.step('Setup: a profile shows what it changes, and puts it in force', async () => {
    await open('Setup');
    await panel.getByRole('button', { name: /^Release QA/ }).click();
    await expect(panel.getByRole('region', { name: 'Profiles' })).toContainText('CommitDeny → Ask');
    await panel.getByRole('button', { name: 'Use for lighthouse' }).click();
    await setting(sentinel, 'permissions.commit', project).toBe('ask');
    await setting(sentinel, 'permissions.commit').toBe('deny');
    expect(newestText(await turn('Wrap up', say('Wrapped.', { tokens: 40_000 })))).toContain('Release check:');
    await model.waitFor('Open milestone: Fit the lamp');
  });

  await test.step('Operations: a spent budget holds the work', async () => {
    await idle();
    await open('Operations');
    await panel.getByRole('radio', { name: 'This project' }).click();
    await enter('Dollars in a run', '$0.01');
    await setting(sentinel, 'budget.usd', project).toMatch('0.01');
    const requests = model.main().length;
    await sentinel.output('queue', '--run', id, 'Paint the tower');
    await expect(page.getByRole('main').getByRole('article')).toContainText(/budget/i);
    await expect(panel).toContainText('Paint the tower');
    expect(model.main()).toHaveLength(requests);
    for (const name of sections) {
      await open(name);
      await expect(panel.getByRole('region').first()).toBeVisible();
      await expectAccessible(page);
    }
    await open('Operations');
    await enter('Dollars in a run', '');
    await model.waitFor('Paint the tower');
  });
});

test('/cr runs commands with no model turn, and stands by beside the mod', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('modded');
  await sentinel.launch();
  const id = await sentinel.open();
  const { panel, idle, shows, type, bridged } = await sessionOf(sentinel, id);
  await idle();
  await bridged();

  for (const command of ['/cr', '/control-room']) {
    await type(`${command} `);
    await panel.getByRole('button', { name: 'Close the Control Room' }).click();
  }
  await type('/cr status');
  await shows(new RegExp(`ID STATE .* ${id} idle`));
  await type('/cr autopilot 60%');
  await shows('Its threshold is 60%');
  expect((await sentinel.view(id)).summary.handoffPercent).toBeCloseTo(60);
  await type('/cr reset');
  await shows('add the word "confirm"');
  await setting(sentinel, 'autopilot.threshold').toBe('60%');
  await type('/cr reset confirm');
  await setting(sentinel, 'autopilot.threshold').toBe('70%');
  expect(model.requests).toEqual([]);

  await type(`/cr queue don't touch "main"`);
  await shows(/Queued as \w+/);
  expect(wholeText(await model.waitFor(`don't touch "main"`))).not.toMatch(/Its threshold is|Queued as/);
  await idle();
  expect(model.main()).toHaveLength(1);
  await type('/cr handoff');
  await model.waitFor('time to hand this work over');

  await test.step('beside the mod', async () => {
    sandbox.write('mod/.claude-plugin/plugin.json', JSON.stringify({ name: 'project-sentinel', version: '1.0.0' }));
    sandbox.write('mod/hooks/hooks.json', JSON.stringify({ modules: ['./register.js'] }));
    sandbox.write(
      'mod/hooks/register.js',
      `export function register(on) {
        on('session.start', async ($, event, next) => {
          await $.command.register({ name: 'cr', description: 'A stand-in' });
          return next(event);
        });
        on('command.run', { command: 'cr' }, async () => ({ text: 'The stand-in answers.' }));
      }`,
    );
    const script = model.project(project);
    await sentinel.set('autopilot.threshold', '100k');
    const modded = await sentinel.open({ project, args: ['--plugin-dir', join(sandbox.dir, 'mod')] });
    const session = await sessionOf(sentinel, modded);
    await expect(session.page.getByText(/project-sentinel mod is loaded/)).toHaveCount(1);
    await session.type('/cr status');
    await session.shows('The stand-in answers.');

    script.reply(bash('git reset --hard', { tokens: 200_000 }), say('Past the threshold.', { tokens: 210_000 }));
    await session.type('Fill the context');
    await session.shows('Past the threshold.');
    await session.idle();
    expect(script.main().map(newestText)).toEqual([
      expect.stringContaining('Fill the context'),
      expect.stringContaining('Sentinel blocked this call'),
    ]);
    await session.page.getByRole('button', { name: 'Control Room' }).click();
    await session.open('Context');
    await expect(session.panel).toContainText(/Standing by\..*This run uses Off/);
    const { entries } = await sentinel.value('journal.read', { runId: modded, kinds: ['notice'] });
    expect(entries.filter(({ text }) => JSON.stringify(text).includes('stands by'))).toHaveLength(1);
  });
});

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
  await (await sentinel.page('#/dashboard')).waitForLoadState();
  await sentinel.value('window.show', { name: 'history' });
  const history = await sentinel.page('#/history');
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

test("the mod's settings are offered once; settings are saved as a profile, exported, reset and imported", async ({
  sentinel,
  sandbox,
}) => {
  const modSettings = JSON.stringify({
    'settings.v1': { version: 1, autopilot: { thresholdPercent: 55 }, answers: { style: 'ste' } },
  });
  const modFile = sandbox.write('home/.claude/plugins/store/project-sentinel_1.json', modSettings);
  await sentinel.launch();
  const dashboard = await sentinel.page('#/dashboard');
  await expect(dashboard.getByRole('button', { name: 'Import its settings' })).toBeVisible();
  await expectAccessible(dashboard);
  await dashboard.getByRole('button', { name: 'Import its settings' }).click();
  await setting(sentinel, 'answers.style').toBe('plain-technical');
  expect(readFileSync(modFile, 'utf8')).toBe(modSettings);

  await dashboard.keyboard.press('Control+Shift+K');
  await dashboard.getByPlaceholder('Type a command').fill('reset');
  await expectAccessible(dashboard);
  await dashboard.getByRole('option', { name: 'Reset settings' }).click();
  const settings = await sentinel.page('#/settings');
  await settings.getByLabel('Profile name').fill('夜 shift');
  await settings.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(settings.getByRole('button', { name: /^夜 shift/ })).toContainText('In use');

  const file = join(sandbox.dir, 'my settings.json');
  await sentinel.app.evaluate(({ dialog }, filePath) => {
    Object.assign(dialog, {
      showSaveDialog: async () => ({ filePath }),
      showOpenDialog: async () => ({ filePaths: [filePath] }),
    });
  }, file);
  await settings.getByRole('button', { name: 'Export' }).click();
  await expect(settings.getByText(`Saved ${file}`).first()).toBeVisible();
  await settings.getByRole('button', { name: 'Reset' }).click();
  await expectAccessible(settings);
  await settings.getByRole('alertdialog').getByRole('button', { name: 'Reset' }).click();
  await settings.getByRole('button', { name: /^夜 shift/ }).click();
  await expect(settings.getByRole('region', { name: 'Profiles' })).toContainText('Hand off at70% → 55%');

  sandbox.write(file, `\uFEFF${readFileSync(file, 'utf8').replace('plain-technical', 'sonnets')}`);
  await settings.getByRole('button', { name: 'Import' }).click();
  await expect(settings.getByText(/skipped: 1\. answers\.style/).first()).toBeVisible();
  await setting(sentinel, 'autopilot.threshold').toBe('55%');
  await expectAccessible(settings);

  await sentinel.quit();
  const stored = join(sandbox.sentinelHome, 'settings.json');
  const edited = JSON.parse(readFileSync(stored, 'utf8'));
  sandbox.write(stored, JSON.stringify({ ...edited, all: { ...edited.all, 'subagents.limit': 'lots' } }));
  await sentinel.launch();
  await sentinel.value('client.check');
  const again = await sentinel.page('#/dashboard');
  await expect(again.getByText(/subagents\.limit/)).toBeVisible();
  await setting(sentinel, 'autopilot.threshold').toBe('55%');
  await expect(again.getByRole('button', { name: 'Import its settings' })).toBeHidden();
  for (const name of ['history', 'report', 'quick-add', 'card']) {
    await sentinel.value('window.show', { name });
    const page = await sentinel.page(`#/${name}`);
    await expect(page.getByRole('main')).not.toBeEmpty();
    await expectAccessible(page);
  }
});

import { join } from 'node:path';
import { answerStyles, frontierMax } from '@core/prompts/policy';
import { bash, callTool, expect, newestText, say, test, wholeText, write } from '../support';
import { expectAccessible } from '../support/accessible';
import { sessionOf, setting } from './session-window';

const sections = ['Overview', 'Context', 'Activity', 'Operations', 'Guardrails', 'Behaviour', 'Setup'];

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
    await panel.getByRole('button', { name: 'See the changes' }).click();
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
    await model.waitFor('I blocked this call');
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

  await test.step('Setup: a profile shows what it changes, puts it in force, and loosens nothing', async () => {
    await open('Setup');
    await panel.getByRole('button', { name: /^Release QA/ }).click();
    await expect(panel.getByRole('region', { name: 'Profiles' })).toContainText('Release checkOff → On');
    await panel.getByRole('button', { name: 'Use for lighthouse' }).click();
    await setting(sentinel, 'policy.releaseCheck', project).toBe('true');
    await setting(sentinel, 'policy.releaseCheck').toBe('false');
    await setting(sentinel, 'permissions.commit', project).toBe('deny');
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

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, held, newestText, test, wholeText } from '../support';

/** A run in a project whose remote is a bare repository beside it. */
async function start({ sentinel, sandbox, model }) {
  const project = sandbox.project();
  const remote = join(sandbox.dir, 'remote.git');
  sandbox.git(sandbox.dir, 'init', '--bare', remote);
  sandbox.git(project, 'remote', 'add', 'origin', remote);
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Hello' });
  const page = await sentinel.window(id);
  await model.waitFor('Hello');
  const view = () => sentinel.view(id);
  const items = async () => (await view()).inbox.items;
  const idle = () => expect.poll(async () => (await view()).summary.state).toBe('idle');
  async function press(key) {
    await page.locator('.xterm textarea').focus();
    await page.keyboard.press(key);
  }
  // The client's dialogs ignore keys for their first moments.
  const acceptDialog = () =>
    expect(async () => {
      await press('Enter');
      await expect.poll(items, { timeout: 2000 }).toEqual([]);
    }).toPass();
  async function turn(...replies) {
    await idle();
    model.reply(...replies);
    await page.locator('.xterm textarea').focus();
    await page.keyboard.type('Go');
    await expect.poll(() => sentinel.screen(id)).toMatch(/❯\sGo\s*\n─/);
    await page.keyboard.press('Enter');
    await expect.poll(() => model.pending.length).toBeLessThan(replies.length);
  }
  async function card(text) {
    const shown = page.getByRole('article').filter({ hasText: text });
    await expect(shown).toBeVisible();
    return shown;
  }
  const branches = () => sandbox.git(remote, 'branch', '--format=%(refname:short)').split('\n').filter(Boolean);
  return { id, project, page, view, items, idle, press, acceptDialog, turn, card, branches };
}

test('risky calls are denied, or wait for the user', async ({ sentinel, sandbox, model, desktop }) => {
  const { id, project, page, items, idle, press, acceptDialog, turn, card, branches } = await start({
    sentinel,
    sandbox,
    model,
  });

  await test.step('a hard reset leaves the file as it was, and the agent is told why', async () => {
    const readme = sandbox.write(join(project, 'README.md'), 'Unsaved work');
    await turn(bash('git reset --hard'));
    await model.waitFor(/I blocked this call \(#\w+\): Discards uncommitted work/);
    expect(readFileSync(readme, 'utf8')).toBe('Unsaved work');
  });

  await test.step('a push waits for the hotkey, and the client does not ask again', async () => {
    await turn(bash('git status && git push origin main'));
    await expect((await card('git push origin main')).locator('mark')).toHaveText('git push origin main');
    expect(branches()).toEqual([]);
    // A card ignores the hotkey for its first moments.
    await expect(async () => {
      await desktop.press('ctrl+alt+y');
      expect(await items()).toEqual([]);
    }).toPass();
    await idle();
    expect(branches()).toEqual(['main']);
    const { entries } = await sentinel.value('journal.read', { runId: id, kinds: ['question'] });
    expect(entries).toMatchObject([{ answer: 'allow' }]);
  });

  await test.step('Esc withdraws the card', async () => {
    await turn(bash('git push origin main:escaped'));
    await card('main:escaped');
    await press('Escape');
    await expect.poll(items).toEqual([]);
  });

  await test.step("the client's own prompt is answered from either side", async () => {
    await turn(bash('touch by-card'), bash('touch by-terminal'));
    await (await card('touch by-card')).getByRole('button', { name: 'Allow once' }).click();
    await card('touch by-terminal');
    await expect.poll(() => sentinel.screen(id)).toMatch(/touch by-terminal[^]*Do you want to proceed/);
    await acceptDialog();
    await idle();
    expect(['by-card', 'by-terminal'].map((name) => existsSync(join(project, name)))).toEqual([true, true]);
  });

  await test.step('a question dialog leads to the terminal', async () => {
    const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
    await turn(
      callTool('AskUserQuestion', {
        questions: [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }],
      }),
    );
    await expect.poll(items).toMatchObject([{ kind: 'attention', quote: { text: 'Which colour?' } }]);
    await expect.poll(() => sentinel.screen(id)).toContain('1. Red');
    await acceptDialog();
    await model.waitFor(/Which colour\?.*Red/);
  });

  await test.step('a call whose answer never comes is blocked', async () => {
    await turn(bash('git push origin main:unanswered'));
    await card('main:unanswered');
    await sentinel.app.evaluate(() => {
      for (const socket of process['_getActiveHandles']()) socket['_httpMessage']?.destroy();
    });
    await idle();
    expect(newestText(model.main().at(-1))).toMatch(/hook/i);
    expect(branches()).toEqual(['main']);
  });

  await test.step('the panel tries a command, lists verdicts and revokes a grant', async () => {
    await turn(bash('git push origin main:granted'));
    await (await card('main:granted')).getByRole('button', { name: 'Allow pushes for this run' }).click();
    await idle();
    await page.getByRole('button', { name: 'Control Room' }).click();
    await page.getByRole('tab', { name: 'Guardrails' }).click();
    const trial = page.getByRole('region', { name: 'Try a command' });
    await trial.getByRole('textbox').fill('npm test && git push');
    await expect(trial).toContainText('Passes');
    await expect(page.getByRole('region', { name: 'Recent verdicts' })).toContainText(
      /main:granted[^]*Allowed[^]*reset --hard/,
    );
    await page.getByRole('button', { name: 'Revoke' }).click();
    await expect(trial).toContainText('Asks you');
  });
});

test('a run left alone keeps to its limits', async ({ sentinel, sandbox, model }) => {
  await sentinel.set('subagents.mode', 'limit');
  await sentinel.set('stopGuard.enabled', true);
  const { id, page, view, items, idle, turn, branches } = await start({ sentinel, sandbox, model });

  await test.step('of three parallel subagents two start, and their calls are guarded', async () => {
    const report = held('Looked.');
    model.route = (request) => {
      if (request.kind !== 'subagent') return undefined;
      return wholeText(request).includes('I blocked') ? report : bash('git reset --hard');
    };
    const launch = (description) => ({ name: 'Agent', input: { description, prompt: 'Look around', model: 'haiku' } });
    await turn({ tools: ['Survey the parser', 'Survey the tests', 'Survey the docs'].map(launch) });
    await model.waitFor('no place is free');
    await model.waitFor('I blocked this call', 'subagent');
    await page.getByRole('button', { name: 'Subagents at work' }).click();
    await expect(page.getByRole('region', { name: 'Subagents at work' }).getByText('git reset --hard')).toHaveCount(2);
    report.release();
    await expect.poll(async () => (await view()).subagents).toEqual({ live: [], started: 2 });
    await expect.poll(() => wholeText(model.main().at(-1)).split('<status>completed').length).toBe(3);
  });

  await test.step('the stop guard continues a turn that hands work back', async () => {
    await turn('The parser is in. Shall I continue with the printer?', 'All done.');
    await model.waitFor('Your last message names further work');
    await idle();
    expect((await view()).stopGuard).toEqual({ inTurn: 0, inRun: 1 });
  });

  await test.step('while the user is away a push is filed, and it happens once approved', async () => {
    await sentinel.value('window.show', { name: 'home' });
    const home = await sentinel.page('#/home');
    await home.getByRole('button', { name: 'Turn away mode on' }).click();
    await expect(home.getByRole('button', { name: 'Away', exact: true })).toBeVisible();
    await turn(bash('git push origin main'), bash('git push origin main'));
    await model.waitFor('left it for their approval');
    await idle();
    const [filed, ...others] = await items();
    expect([others, branches()]).toEqual([[], []]);

    model.reply(bash('git push origin main'));
    await sentinel.value('inbox.answer', { runId: id, itemId: filed.id, option: 'allow' });
    await model.waitFor('the user has approved a call');
    await expect.poll(branches).toEqual(['main']);
  });

  await test.step("the client's own prompt does not hold up the night either", async () => {
    await turn(bash('touch later'));
    await model.waitFor('away: Claude Code asks before it uses Bash');
    await idle();
    expect(await items()).toMatchObject([{ topic: 'filed', quote: { text: 'touch later' } }]);
  });
});

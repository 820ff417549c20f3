import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ntfyProgram, withoutNtfy } from '../../scripts/lib/ntfy.mjs';
import { bash, callTool, expect, held, newestText, say, test as base, until } from '../support';
import { expectAccessible } from '../support/accessible';
import { NtfyServer, ntfyToken } from '../support/ntfy';

const test = base.extend<{ ntfy: NtfyServer }>({
  ntfy: async ({ sandbox }, provide) => {
    const server = await NtfyServer.start(join(sandbox.dir, 'ntfy'));
    await provide(server);
    await server.stop();
  },
});

test.skip(!existsSync(ntfyProgram), withoutNtfy);

const decide = (question, ...options) => callTool('mcp__sentinel__decision_request', { question, options });
const button = ({ actions }, label) => actions.find((action) => action.label === label);

test('a filed push is allowed and a decision answered from the phone, across a restart of ntfy', async ({
  sentinel,
  sandbox,
  model,
  ntfy,
}) => {
  const project = sandbox.project();
  const remote = join(sandbox.dir, 'remote.git');
  sandbox.git(sandbox.dir, 'init', '--bare', remote);
  sandbox.git(project, 'remote', 'add', 'origin', remote);
  const push = 'git push origin HEAD:night';
  const timesHeard = (text) => model.main().filter((request) => newestText(request).includes(text)).length;

  await sentinel.launch();
  const home = await sentinel.page('#/home');
  await sentinel.value('settings.set', { key: 'away', value: 'on' });

  const topic = await test.step('pair from Setup', async () => {
    await sentinel.value('window.show', { name: 'home', route: { section: 'settings' } });
    await home.getByRole('button', { name: 'Pair a phone' }).click();
    const dialog = home.getByRole('dialog');
    await expect(dialog).toContainText('The server can read every message');
    await dialog.getByLabel('ntfy server').fill(ntfy.url);
    await expect(dialog.getByLabel('ntfy server')).toHaveValue(ntfy.url);
    await dialog.getByRole('button', { name: 'Pair' }).click();
    await expect(dialog.getByRole('alert')).toContainText('it wants a valid access token');
    await dialog.getByLabel('Access token').fill(ntfyToken);
    await dialog.getByRole('button', { name: 'Pair' }).click();
    await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible();
    await expectAccessible(home);
    const shown = await dialog.locator('code').innerText();
    expect(await ntfy.read(shown)).toMatchObject([{ title: 'Sentinel is paired' }]);
    await dialog.getByRole('button', { name: 'Done' }).click();

    const args = ['phone', 'pair', ntfy.url, '--token', '-'];
    const { stdout } = await sentinel.cliWith({ input: `${ntfyToken}\n` }, ...args);
    expect(stdout).toMatch(new RegExp(`^${ntfy.url}/sentinel-\\w{32}\\n$`));
    expect(stdout).not.toContain(shown);
    return stdout.trim();
  });
  const message = (text) =>
    until(async () => (await ntfy.read(topic)).find((one) => `${one.title} ${one.message}`.includes(text)), text);

  const whileDown = held(decide('Which colour is the light?', 'White', 'Red'));
  model.reply(bash(push), decide('Tabs or spaces?', 'Tabs', 'Spaces'), whileDown, say('Waiting.'));
  const runId = await sentinel.open({ project, prompt: 'Ship it' });
  const [approval, tabs] = [await message(push), await message('Tabs or spaces?')];
  expect(approval.actions).toMatchObject([
    { action: 'http', label: 'Allow' },
    { action: 'http', label: 'Deny' },
  ]);

  await test.step('the agent goes on while the server is down', async () => {
    await ntfy.stop();
    await sentinel.output('decide', 'd1', 'Tabs');
    whileDown.release();
    await expect.poll(() => sentinel.status(runId)).toMatchObject({ state: 'idle', waiting: 2 });
    await ntfy.resume();
  });

  await test.step('a forged or late tap does nothing, and a good one counts once', async () => {
    model.reply(bash(push), say('Pushed.'));
    await ntfy.tap({ ...button(approval, 'Deny'), body: '0'.repeat(32) });
    await ntfy.tap(button(tabs, '2. Spaces'));
    for (const label of ['Allow', 'Allow', 'Deny']) await ntfy.tap(button(approval, label));
    await expect.poll(() => sandbox.git(remote, 'branch')).toContain('night');
    await ntfy.tap(button(await message('Which colour'), '2. Red'));
    await message('Answered: 2. Red');
    await expect.poll(() => timesHeard('Which colour is the light?')).toBe(1);
  });

  await test.step('each question came once, and was acknowledged or withdrawn', async () => {
    const colour = await message('Which colour');
    const lives = async () => {
      const all = await ntfy.read(topic);
      const lifeOf = ({ sequence_id: id }) => all.filter((one) => one.sequence_id === id);
      return [
        all.length,
        ...[approval, tabs, colour].map((one) => lifeOf(one).map(({ title, event }) => title ?? event)),
      ];
    };
    await expect
      .poll(lives)
      .toEqual([
        7,
        [approval.title, 'Answered: Allow'],
        [tabs.title, 'message_delete'],
        [colour.title, 'Answered: 2. Red'],
      ]);
    const { entries } = await sentinel.value('journal.read', { runId, kinds: ['question'] });
    expect(entries.map(({ answer, fromPhone }) => [answer, Boolean(fromPhone)])).toEqual([
      ['1', false],
      ['allow', true],
      ['2', true],
    ]);
    await sentinel.value('window.show', { name: 'home', route: { section: 'history' } });
    await home.getByRole('main').getByText('Ship it').first().click();
    await expect(home.getByRole('region', { name: 'Answered from the phone' })).toContainText(push);
  });

  expect(await sentinel.cliWith({ env: { SENTINEL_RUN: runId } }, 'phone', 'unpair')).toMatchObject({ code: 1 });
  await sentinel.output('phone', 'test');
  await sentinel.output('phone', 'unpair');
  expect(await sentinel.value('phone.status')).toBeNull();
});

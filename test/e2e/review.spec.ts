import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, newestText, test } from '../support';
import { expectAccessible } from '../support/accessible';

const lamps = Array.from({ length: 40 }, (_line, index) => `export const lamp${index + 1} = 'off';`).join('\r\n');
const lit = (text, ...numbers) => numbers.reduce((all, n) => all.replace(`lamp${n} = 'off'`, `lamp${n} = 'on'`), text);
const work = `
import fs from 'node:fs';
fs.writeFileSync('src/lamps.ts', ${JSON.stringify(lit(lamps, 3, 20, 40))});
fs.writeFileSync('.env', 'KEY=second-secret\\n');
fs.writeFileSync('logo.png', Buffer.from([0, 1, 2]));
fs.renameSync('guide.md', 'manual.md');
`;

test('a review reverts a hunk, keeps its marks over a restart, and sends a comment once', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const files = { 'src/lamps.ts': lamps, 'guide.md': '# Guide\n', '.gitignore': '.env\n', 'work.mjs': work };
  const project = sandbox.project('lighthouse', files);
  const remote = join(sandbox.dir, 'remote.git');
  sandbox.git(project, 'init', '--bare', remote);
  sandbox.git(project, 'remote', 'add', 'origin', remote);
  sandbox.git(project, 'push', '--set-upstream', 'origin', 'main');
  const lampsFile = join(project, 'src/lamps.ts');
  const onDisk = () => readFileSync(lampsFile, 'utf8');

  await sentinel.launch();
  model.reply(bash('node work.mjs && git commit -qam "Light three lamps"'), bash('git push'), 'All lit.');
  const runId = await sentinel.open({ project, prompt: 'Light the lamps', args: ['--allowedTools', 'Bash'] });
  const state = () => expect.poll(async () => (await sentinel.status(runId)).state, { timeout: 60_000 });
  const session = await sentinel.window(runId);
  const card = session.getByRole('article', { name: 'git push' });
  await expect(card).toContainText('Commits on main that origin/main lacks: 1', { timeout: 60_000 });
  await card.getByRole('button', { name: 'Light three lamps' }).click();

  let page = await sentinel.page('#/home/review');
  const diff = () => page.getByRole('region', { name: 'Changes', exact: true });
  const tree = () => page.getByRole('navigation', { name: 'Changed files' });
  const button = (name) => page.getByRole('button', { name });
  async function choose(name) {
    await page.getByRole('combobox', { name: 'Which changes' }).click();
    await page.getByRole('option', { name }).click();
  }

  await test.step("a push's commit opens, and cannot be reverted", async () => {
    await expect(diff().getByText("lamp20 = 'on'")).toBeVisible();
    await expect(button('Revert')).toHaveCount(0);
    await card.getByRole('button', { name: 'Deny' }).click();
    await state().toBe('idle');
    await page.bringToFront();
    await choose('The whole run');
  });

  await test.step('ignored, binary and renamed files', async () => {
    await tree().getByRole('button', { name: '.env' }).click();
    await expect(page.getByRole('main')).toContainText('may hold secrets');
    await page.keyboard.press('v');
    await expect(page.getByRole('main')).toContainText('not a text file');
    await page.keyboard.press('j');
    await expect(page.getByRole('main')).toContainText(/guide\.md → manual\.md.*No line has changed/);
  });

  await test.step('a hunk is reverted byte for byte, and that is undone', async () => {
    await tree().getByRole('button', { name: 'lamps.ts' }).click();
    await expect(button('Revert this change')).toHaveCount(3);
    await expect(diff().locator('[data-line] span[style]').first()).toBeVisible();
    await button('Revert this change').last().click();
    await expect(button('Revert this change')).toHaveCount(2);
    expect(onDisk()).toBe(lit(lamps, 3, 20));
    await page.keyboard.press('u');
    await expect(button('Revert this change')).toHaveCount(3);
    expect(onDisk()).toBe(lit(lamps, 3, 20, 40));
    for (const key of 'nnr') await page.keyboard.press(key);
    await expect(button('Revert this change')).toHaveCount(2);
    expect(onDisk()).toBe(lit(lamps, 3, 40));
  });

  await test.step('a file that has changed since it was drawn is left', async () => {
    writeFileSync(lampsFile, lit(lamps, 3, 12, 40));
    await button('Revert the file').click();
    await expect(page.getByText('src/lamps.ts has changed since').first()).toBeVisible();
    await expect(diff().getByText("lamp12 = 'on'")).toBeVisible();
    expect(onDisk()).toBe(lit(lamps, 3, 12, 40));
  });

  await diff().getByText("lamp3 = 'on'").hover();
  await diff().getByRole('button', { name: 'Comment' }).click();
  await page.getByRole('textbox', { name: 'Comment' }).fill('Dim <b>this</b> one');
  await page.keyboard.press('Enter');
  await expect(diff().getByRole('paragraph')).toHaveText('Dim <b>this</b> one');
  await expectAccessible(page);

  await test.step('after a restart, the comment resumes the ended run and reaches the model once', async () => {
    await sentinel.output('stop', '--run', runId);
    await state().toBe('exited');
    await sentinel.kill();
    await sentinel.launch();
    await sentinel.value('window.show', { name: 'home', route: { section: 'run', runId } });
    page = await sentinel.page(`#/home/run/${runId}`);
    await page.getByRole('button', { name: 'Review', exact: true }).click();
    await expect(page.getByText('1 of 4 viewed')).toBeVisible();
    await choose('Since I last looked');
    await expect(page.getByRole('main')).toContainText('nothing to review');
    await button('Send to the agent (1)').click();
    const request = await model.waitFor('Dim <b>this</b> one');
    expect(newestText(request)).toContain(`"src/lamps.ts", line 3:\n> export const lamp3 = 'on';\nComment: Dim`);
    await expect(button('Send to the agent')).toBeDisabled();
    await sentinel.output('queue', 'Go on', '--run', runId);
    const conversation = JSON.stringify((await model.waitFor('Go on')).body);
    expect(conversation.split('Dim <b>this</b> one')).toHaveLength(2);
    expect(conversation).toContain('the user reverted the change near line 17');
    expect(conversation).not.toContain('-secret');
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support';
import { expectAccessible } from '../support/accessible';
import { setting } from './session-window';

test("the mod's settings are offered once; settings are saved as a profile, exported, reset and imported", async ({
  sentinel,
  sandbox,
}) => {
  const modSettings = JSON.stringify({
    'settings.v1': { version: 1, autopilot: { thresholdPercent: 55 }, answers: { style: 'ste' } },
  });
  const modFile = sandbox.write('home/.claude/plugins/store/project-sentinel_1.json', modSettings);
  await sentinel.launch();
  const home = await sentinel.page('#/home');
  await expect(home.getByRole('button', { name: 'Import its settings' })).toBeVisible();
  await expectAccessible(home);
  await home.getByRole('button', { name: 'Import its settings' }).click();
  await setting(sentinel, 'answers.style').toBe('plain-technical');
  expect(readFileSync(modFile, 'utf8')).toBe(modSettings);

  await home.keyboard.press('Control+Shift+K');
  await home.getByPlaceholder('Type a command').fill('reset');
  await expectAccessible(home);
  await home.getByRole('option', { name: 'Reset settings' }).click();
  const settings = await sentinel.page('#/home/settings');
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
  const again = await sentinel.page('#/home');
  await expect(again.getByText(/subagents\.limit/)).toBeVisible();
  await setting(sentinel, 'autopilot.threshold').toBe('55%');
  await expect(again.getByRole('button', { name: 'Import its settings' })).toBeHidden();
  for (const name of ['History', 'Report']) {
    await again.getByRole('link', { name }).click();
    await expect(again.getByRole('heading', { level: 1 })).toHaveText(name);
    await expect(again.getByRole('main')).not.toBeEmpty();
    await expectAccessible(again);
  }
  for (const name of ['dashboard', 'quick-add', 'card']) {
    await sentinel.value('window.show', { name });
    const page = await sentinel.page(`#/${name}`);
    await expect(page.getByRole('main')).not.toBeEmpty();
    await expectAccessible(page);
  }
});

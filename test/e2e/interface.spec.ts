import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { settingKeys } from '@core/settings/schema';
import { expect, pinnedClaude, say, test } from '../support';
import { expectAccessible } from '../support/accessible';

test('a new user goes from the welcome to a running session, changes a setting, ends the run and resumes it', async ({
  sentinel,
  sandbox,
  model,
}) => {
  model.reply(say('Tidied.', { tokens: 100_000 }));
  await sentinel.launch();
  const home = await sentinel.page('#/home');
  await expect(home.getByRole('heading', { name: 'Welcome to Sentinel' })).toBeVisible();
  await expectAccessible(home);
  await home.getByRole('button', { name: 'Start a run' }).click();

  const form = await sentinel.page('#/new-session');
  await form.getByLabel('First prompt').fill('Tidy the changelog');
  await form.getByLabel('Folder').fill(`${sandbox.dir}/nowhere`);
  await form.getByRole('button', { name: 'Start' }).click();
  await expect(form.getByRole('alert')).toContainText('nowhere');
  await expectAccessible(form);
  await form.getByLabel('Folder').fill(sandbox.project('日本語 shop'));
  await form.getByRole('combobox', { name: 'Permission mode' }).click();
  await form.getByRole('option', { name: 'Ask first' }).click();
  await form.getByRole('button', { name: 'Start' }).click();
  await model.waitFor('Tidy the changelog');

  const session = await sentinel.page('#/session/');
  const [{ id: runId }] = await sentinel.runs();
  const band = session.getByRole('region', { name: 'Status band' });

  await test.step('the band and Home show the reported figures', async () => {
    await expect(band.getByRole('button', { name: /^Run cost/ })).toContainText(/\$\d+\.\d\d/);
    await expect(band.getByRole('button', { name: /^Cache time left/ })).toContainText(/\d+m/);
    await expect(band.getByRole('status', { name: 'Activity' })).toHaveText('Unchecked');
    const { usage, process } = await sentinel.view(runId);
    expect(process.options.permissionMode).toBe('manual');
    const percent = String(Math.round((100_000 / usage.window) * 100));
    await expect(band.getByRole('button', { name: /^Context/ })).toContainText(`Context ${percent}%`);
    await expect(home.getByRole('article', { name: '日本語 shop' })).toContainText(`${percent}%`);
    await expectAccessible(home);
  });

  await test.step('a setting is refused with its cause, then applies to this project alone', async () => {
    await band.getByRole('button', { name: 'Control Room' }).click();
    const panel = session.getByRole('complementary', { name: 'Control Room' });
    await expect(panel).toContainText('Tidy the changelog');
    await panel.getByRole('tab', { name: 'Context' }).click();
    await panel.getByRole('radio', { name: 'This project' }).click();
    const threshold = panel.getByRole('textbox', { name: 'Hand off at' });
    await threshold.fill('soon');
    await threshold.press('Enter');
    await expect(panel.getByRole('alert')).toContainText('autopilot.threshold takes');
    await expect(threshold).toHaveValue('soon');
    await expectAccessible(session);

    const handoffPercent = async () => Math.round((await sentinel.view(runId)).summary.handoffPercent);
    await threshold.fill(' 60 % ');
    await threshold.press('Enter');
    await expect(threshold).toHaveValue('60%');
    await expect.poll(handoffPercent).toBe(60);
    expect(await sentinel.value('settings.get', { key: 'autopilot.threshold' })).toBe('70%');
    await panel.getByRole('button', { name: 'Reset to 70%' }).click();
    await expect.poll(handoffPercent).toBe(70);
  });

  await test.step('a handoff with no notes raises a card, which the popover answers', async () => {
    await session.getByRole('button', { name: 'Hand off now' }).click();
    const card = session.getByRole('main').getByRole('article');
    await expect(card).toBeVisible();
    await expectAccessible(session);
    await sentinel.value('window.show', { name: 'dashboard' });
    await (await sentinel.page('#/dashboard')).getByRole('button', { name: 'Call off' }).click();
    await expect(card).toBeHidden();
    await expect(band.getByRole('status', { name: 'Activity' })).toHaveText('Unchecked');
  });

  await test.step('the palette ends the run, and Resume brings its conversation back', async () => {
    await session.keyboard.press('Control+Shift+K');
    await session.getByPlaceholder('Type a command').fill('end run');
    await session.getByRole('option', { name: 'End run' }).click();
    await session.getByRole('alertdialog').getByRole('button', { name: 'End run' }).click();
    await expect(session.getByText('This run has ended.')).toBeVisible();
    await session.getByRole('button', { name: 'Resume', exact: true }).click();
    await expect(band.getByRole('status', { name: 'Activity' })).toHaveText('Unchecked');
    await expect.poll(() => sentinel.screen(runId)).toContain('the handoff is off for now');
    expect((await sentinel.view(runId)).usage.contexts).toHaveLength(1);
  });
});

test('without Claude Code, Home says what to do; Settings has a control for every key', async ({
  sentinel,
  sandbox,
}) => {
  const claude = join(sandbox.bin, 'installed-later');
  await sentinel.launch({ env: { SENTINEL_CLAUDE: claude } });
  const home = await sentinel.page('#/home');
  await home.getByRole('button', { name: 'Set up Claude Code' }).click();
  await expect(home.getByRole('heading', { name: 'Claude Code was not found' })).toBeVisible();
  await expectAccessible(home);
  symlinkSync(pinnedClaude, claude);
  await home.getByRole('button', { name: 'Check again' }).click();
  await expect(home.getByText('No runs yet')).toBeVisible();

  await home.getByRole('link', { name: 'Settings' }).click();
  const settings = await sentinel.page('#/home/settings');
  const placed = [];
  for (const name of ['Context', 'Operations', 'Guardrails', 'Behaviour', 'Setup']) {
    await settings.getByRole('navigation', { name: 'Settings' }).getByRole('button', { name }).click();
    await expect(settings.getByRole('button', { name, exact: true })).toHaveAttribute('aria-current', 'true');
    placed.push(
      ...(await settings.locator('[data-setting]').evaluateAll((rows) => rows.map((row) => row.dataset.setting))),
    );
    await expectAccessible(settings);
  }
  expect(new Set(placed)).toEqual(new Set(settingKeys));

  await settings.getByRole('button', { name: /^Show Home/ }).click();
  await settings.keyboard.press('Control+Shift+Digit7');
  await expect.poll(() => sentinel.value('settings.get', { key: 'hotkeys.dashboard' })).toBe('Control+Shift+7');
});

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import type { Update } from '@core/app/commands';
import type { Bridge } from '@core/app/desktop';
import { english } from '@core/phrase';
import { launchCommand } from '../../scripts/lib/electron.mjs';
import { expect, held, type ScriptedModel, type Sentinel, test, until } from '../support';

declare const sentinel: Bridge;
declare const global: { trayImage?: string };

const runWindow = 'Go · project (main) – Sentinel';

const titles = ({ app }: Sentinel) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((window) => window.getTitle()));

async function closeWindows(running: Sentinel) {
  await running.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().forEach((window) => window.close()));
  await expect.poll(() => titles(running)).toEqual([]);
}

async function problems(running: Sentinel) {
  const page = await running.page('#/');
  await page.waitForFunction('window.sentinel');
  const { world } = await page.evaluate(() => new Promise<Update>((resolve) => sentinel.subscribe(resolve)));
  return (world.problems ?? []).map(({ text }) => english(text)).join('\n');
}

/** Electron cannot be asked for a tray's image. */
async function watchTrayIcon({ app }: Sentinel) {
  await app.evaluate(({ Tray }) => {
    Tray.prototype.setImage = new Proxy(Reflect.get(Tray.prototype, 'setImage'), {
      apply: (setImage, tray, [image]) => setImage.call(tray, (global.trayImage = image)),
    });
  });
  return async () => basename((await app.evaluate(() => global.trayImage)) ?? '');
}

/** The model writes no notes, so a handoff of this run ends in a blocking question. */
async function idleRunWithNoWindow(running: Sentinel, model: ScriptedModel) {
  const runId = await running.open({ prompt: 'Go' });
  await model.waitFor('Go');
  await expect.poll(() => running.status(runId)).toMatchObject({ state: 'idle' });
  await closeWindows(running);
  return runId;
}

test('a run with no window is followed from the tray and its notifications', async ({ sentinel, model, desktop }) => {
  const answer = held({ text: 'Changed <b>origin</b> & left', tokens: 40_000 });
  model.reply(answer);
  const app = await sentinel.launch({ args: ['--background'] });
  const trayIcon = await watchTrayIcon(sentinel);
  const runId = await sentinel.open({ prompt: 'Go' });
  await answer.requested();
  await expect.poll(() => titles(sentinel)).toEqual([runWindow]);
  await closeWindows(sentinel);
  await expect.poll(trayIcon).toBe('tray-working.png');

  await test.step('Quit asks while work is under way', async () => {
    await desktop.clickTrayMenu(app, 'Quit');
    await expect.poll(() => desktop.focusedTitle()).toBe('Quit Sentinel?');
    await desktop.press('Escape');
    await expect.poll(() => desktop.focusedTitle()).not.toBe('Quit Sentinel?');
    expect(await sentinel.status(runId)).toMatchObject({ state: 'working' });
  });

  await test.step("the turn's notification keeps its markup as text, and a click opens the run", async () => {
    answer.release();
    expect((await desktop.notification('Changed')).body).toBe('Changed &lt;b&gt;origin&lt;/b&gt; &amp; left');
    await expect.poll(trayIcon).toBe('tray-idle.png');
    await desktop.clickNotification('Changed');
    await expect.poll(() => desktop.focusedTitle()).toBe(runWindow);
  });

  await test.step('a crashed page is reloaded, with the same screen', async () => {
    const inWindow = (script: string) =>
      app.evaluate(({ webContents }, code) => webContents.getAllWebContents()[0]?.executeJavaScript(code), script);
    const pid = () => app.evaluate(({ webContents }) => webContents.getAllWebContents()[0]?.getOSProcessId());
    await expect.poll(() => inWindow('document.body.textContent')).toContain('Changed <b>origin</b>');
    const crashed = await until(pid);
    process.kill(crashed, 'SIGKILL');
    await until(async () => ![0, crashed].includes((await pid()) ?? 0), 'a new renderer');
    await expect.poll(() => inWindow('document.body.textContent')).toContain('Changed <b>origin</b>');
    await closeWindows(sentinel);
  });

  await test.step('the tray lists the run with its figures, and quits an idle app without asking', async () => {
    await desktop.clickTrayMenu(app, /^Go · project \(main\) · Unchecked · \d+% context · \$\d/);
    await expect.poll(() => desktop.focusedTitle()).toBe(runWindow);
    const exited = app.waitForEvent('close', { timeout: 60_000 });
    await desktop.clickTrayMenu(app, 'Quit');
    await exited;
  });
});

test('as on macOS, a quit from the Dock asks, and a signal does not', async ({ sentinel, sandbox, model, desktop }) => {
  const answer = held('Done');
  model.reply(answer);
  const app = await sentinel.launch({ args: ['--background'] });
  await sentinel.open({ prompt: 'Go' });
  await answer.requested();
  // Only for the length of the event, since all else here must go on as Linux.
  await app.evaluate(({ app }) => {
    const become = (value: string) => () => Object.defineProperty(process, 'platform', { value });
    app.prependListener('before-quit', become('darwin')).on('before-quit', become('linux'));
    app.quit();
  });
  await expect.poll(() => desktop.focusedTitle()).toBe('Quit Sentinel?');

  const exited = once(app.process(), 'exit');
  app.process().kill('SIGTERM');
  expect(await exited).toEqual([0, null]);
  await expect.poll(() => sandbox.processes()).toEqual([]);
});

test('a question reaches the notification, the card and the tray, and one answer clears them all', async ({
  sentinel,
  model,
  desktop,
}) => {
  const app = await sentinel.launch({ args: ['--background'] });
  const trayIcon = await watchTrayIcon(sentinel);
  const runId = await idleRunWithNoWindow(sentinel, model);
  await sentinel.output('handoff', '--run', runId);
  const { id } = await desktop.notification('The handoff is stuck');
  await expect.poll(trayIcon).toBe('tray-needs-you.png');

  await desktop.press('ctrl+alt+j');
  await expect.poll(() => desktop.focusedTitle()).toBe(runWindow);
  await desktop.press('ctrl+alt+y');
  await expect.poll(() => desktop.focusedTitle()).toBe('Needs you – Sentinel');
  await expect((await sentinel.page('#/card')).getByRole('button', { name: 'Ask again' })).toBeVisible();
  expect(await sentinel.status(runId)).toMatchObject({ waiting: 1 });

  expect(await desktop.openTrayMenu(app)).toContainEqual({
    label: 'The handoff is stuck – Go · project (main)',
    enabled: true,
  });
  await desktop.press('Home', 'Right', 'End');
  await desktop.press('Return');
  await expect.poll(() => sentinel.status(runId)).toMatchObject({ state: 'idle', waiting: 0 });
  await expect.poll(() => titles(sentinel)).toEqual([runWindow]);
  await expect.poll(() => desktop.notifications()).toContainEqual(expect.objectContaining({ id, open: false }));

  await closeWindows(sentinel);
  await sentinel.output('handoff', '--run', runId);
  await desktop.clickNotification('The handoff is stuck');
  await expect.poll(() => desktop.focusedTitle()).toBe('Needs you – Sentinel');
  expect(await sentinel.status(runId)).toMatchObject({ waiting: 1 });
});

test('with no notification service, a question raises its card and leaves the keyboard alone', async ({
  sentinel,
  sandbox,
  model,
  desktop,
}) => {
  await sentinel.launch({
    args: ['--background'],
    env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${sandbox.dir}/no-bus` },
  });
  const runId = await idleRunWithNoWindow(sentinel, model);
  await sentinel.output('show');
  await expect.poll(() => desktop.focusedTitle()).toBe('Home – Sentinel');
  await sentinel.output('handoff', '--run', runId);
  await expect((await sentinel.page('#/card')).getByRole('button', { name: 'Ask again' })).toBeVisible();
  expect(await desktop.focusedTitle()).toBe('Home – Sentinel');
});

test('hotkeys, settings and a second launch act on the one running app', async ({ sentinel, sandbox, desktop }) => {
  const app = await sentinel.launch({ args: ['--background'] });
  await until(() => app.evaluate(({ globalShortcut }) => globalShortcut.isRegistered('Control+Alt+N')), 'the hotkeys');
  expect(await titles(sentinel)).toEqual([]);
  await desktop.press('ctrl+alt+n');
  await expect.poll(() => desktop.focusedTitle()).toBe('New run – Sentinel');

  await test.step('a hotkey changes live, and conflicts are reported until they end', async () => {
    await sentinel.set('hotkeys.quickAdd', 'alt+ctrl+n');
    await expect.poll(() => problems(sentinel)).toContain('is already used for “New run”');
    // The window manager switches desktops with this one.
    await sentinel.set('hotkeys.quickAdd', 'ctrl+alt+left');
    await expect.poll(() => problems(sentinel)).toContain('is held by another app');
    await sentinel.set('hotkeys.quickAdd', 'ctrl+alt+u');
    await expect.poll(() => problems(sentinel)).toBe('');
    await desktop.press('ctrl+alt+u');
    await expect.poll(() => desktop.focusedTitle()).toBe('Add to a queue – Sentinel');
  });

  await test.step('start at login and the theme follow their settings', async () => {
    const startsAtLogin = () => existsSync(join(sandbox.home, '.config/autostart/sentinel.desktop'));
    expect(startsAtLogin()).toBe(false);
    await sentinel.set('startAtLogin', true);
    await expect.poll(startsAtLogin).toBe(true);
    await sentinel.set('ui.theme', 'dark');
    expect(await app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true);
  });

  await test.step('a second launch shows Home and exits', async () => {
    await closeWindows(sentinel);
    const [program, ...args] = launchCommand();
    await promisify(execFile)(program, args, { cwd: sandbox.dir, env: sandbox.env });
    await expect.poll(() => titles(sentinel)).toEqual(['Home – Sentinel']);
  });

  await test.step('a window reopens where it was', async () => {
    const bounds = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.getBounds());
    const moved = { x: 90, y: 120, width: 800, height: 520 };
    await app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0]?.setBounds(to), moved);
    await expect.poll(bounds).toEqual(moved);
    await closeWindows(sentinel);
    await desktop.press('ctrl+alt+s');
    await expect.poll(bounds).toEqual(moved);
  });
});

import { EventEmitter } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunView } from '@core/app/run-view';
import { english, type Phrase } from '@core/phrase';
import { defaults, type Settings } from '@core/settings/schema';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Cards } from '../../../electron/desktop/inbox/cards';
import { Alerts } from '../../../electron/desktop/notifications/alerts';
import { Notifier } from '../../../electron/desktop/notifications/notifier';
import { setStartAtLogin } from '../../../electron/desktop/start-at-login';
import { TrayIcon } from '../../../electron/desktop/tray/tray';
import { manageDockIcon } from '../../../electron/desktop/windows/dock';
import { openSpare } from '../../../electron/desktop/windows/native-window';
import { Windows } from '../../../electron/desktop/windows/windows';
import type { Host } from '../../../electron/host/host';
import { app, BrowserWindow, Notification, Tray } from './fake-electron';
import { question, runView } from './views';

vi.mock('electron', () => import('./fake-electron'));

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  Notification.open = [];
  BrowserWindow.focused = undefined;
});

function desktopOn(platform: NodeJS.Platform, settings: Partial<Settings> = {}, spare?: Electron.BrowserWindow) {
  vi.useFakeTimers();
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  let views = [runView('shop')];
  const state: Record<string, unknown> = {};
  const fleet = Object.assign(new EventEmitter(), {
    views: () => views,
    find: (id: string) => views.find((view) => view.id === id),
  });
  const call = vi.fn();
  const problems: string[][] = [];
  const host = {
    fleet,
    world: { state, set: (key: string, value: unknown) => (state[key] = value), on() {} },
    settings: { for: () => ({ ...defaults, ...settings }), on() {} },
    store: { document: () => ({ value: {}, save() {} }) },
    commands: { call },
    problems: { report: (id: string, text: Phrase) => problems.push([id, english(text)]) },
  } as unknown as Host;
  const windows = new Windows(host, spare);
  const cards = new Cards(host, windows);
  const alerts = new Alerts({ host, windows, cards, notifier: new Notifier(), attempt: (action) => action() });
  const change = (...next: RunView[]) => {
    views = next;
    alerts.followInbox(next);
    fleet.emit('changed');
    vi.advanceTimersByTime(100);
  };
  const wait = (...items: ReturnType<typeof question>[]) => change(runView('shop', { items }));
  return { windows, cards, alerts, call, state, wait, problems };
}

const card = (itemId: string) => ({ runId: 'shop', itemId });

describe.each(['darwin', 'win32'] as const)('on %s', (platform) => {
  test('the dashboard is a popover at the icon, which the click that dismisses it does not reopen', () => {
    const { windows } = desktopOn(platform);
    new TrayIcon(windows, () => {}).update([]);
    Tray.last.emit('click');
    const popover = windows.find('dashboard')?.native as unknown as BrowserWindow;
    expect(popover.options).toMatchObject({ frame: false, alwaysOnTop: true, skipTaskbar: true });
    expect(popover.setBounds).toHaveBeenCalledWith({ x: 782, y: 33, width: 460, height: 740 });

    popover.emit('blur');
    Tray.last.emit('click');
    expect(windows.anyVisible()).toBe(false);
    vi.advanceTimersByTime(1000);
    Tray.last.emit('click');
    expect(windows.anyVisible()).toBe(true);
  });

  test('buttons and a reply answer, a click only opens the card, and the notification goes with its item', () => {
    const { wait, call, state } = desktopOn(platform);
    wait(question('a'));
    const [shown] = Notification.open;
    expect(shown?.options.actions?.map(({ text }) => text)).toEqual(['Allow', 'Deny', 'Allow for this run']);

    shown?.emit('click');
    expect(state.card).toEqual(card('a'));
    expect(call).not.toHaveBeenCalled();
    shown?.emit('action', { actionIndex: 0 });
    shown?.emit('reply', { reply: 'Not to main' });
    expect(call.mock.calls).toEqual([
      ['inbox.answer', { ...card('a'), option: 'allow' }],
      ['inbox.answer', { ...card('a'), option: 'deny', text: 'Not to main' }],
    ]);

    wait();
    expect(Notification.open).toEqual([]);
    expect(state.card).toBeNull();
  });
});

test('macOS has a template icon, its menu on the right button, and a Dock icon only for a full window', () => {
  const { windows } = desktopOn('darwin');
  manageDockIcon(windows);
  new TrayIcon(windows, () => {}).update([runView('shop', { state: 'working' })]);
  Tray.last.emit('right-click');
  expect(Tray.last.setImage).toHaveBeenCalledWith(expect.stringContaining('tray-workingTemplate.png'));
  expect(Tray.last.setContextMenu).not.toHaveBeenCalled();
  expect(Tray.last.popUpContextMenu).toHaveBeenCalledOnce();

  windows.show({ name: 'dashboard' });
  windows.show({ name: 'pet' });
  expect(app.setActivationPolicy).toHaveBeenLastCalledWith('accessory');
  windows.show({ name: 'session', runId: 'shop' });
  expect(app.setActivationPolicy).toHaveBeenLastCalledWith('regular');
  windows.close('session', 'shop');
  expect(app.setActivationPolicy).toHaveBeenLastCalledWith('accessory');
});

test("a spare window becomes the first run's, and goes if no run comes", async () => {
  // Neither page ever loads.
  const [used, unused] = await Promise.all([openSpare(), openSpare()]);
  const { windows } = desktopOn('linux', {}, used);
  desktopOn('linux', {}, unused);
  windows.show({ name: 'home' });
  expect(used.isVisible()).toBe(false);
  windows.show({ name: 'session', runId: 'shop' });
  expect(windows.find('session', 'shop')).toMatchObject({ native: used, isFocused: true });
  const { loadURL, setBounds } = used as unknown as BrowserWindow;
  expect(loadURL).toHaveBeenLastCalledWith(expect.stringMatching(/#\/session\/shop$/));
  expect(setBounds).toHaveBeenCalledWith(expect.objectContaining({ x: 130, width: 1180 }));

  vi.advanceTimersByTime(10_000);
  expect([used.isDestroyed(), unused.isDestroyed()]).toEqual([false, true]);
});

test("the tray's menu is rebuilt only when it would differ", () => {
  const tray = new TrayIcon(desktopOn('win32').windows, () => {});
  for (const costUsd of [1.001, 1.002, 1.02]) tray.update([runView('shop', { costUsd })]);
  expect(Tray.last.setContextMenu).toHaveBeenCalledTimes(2);
});

test("a busy run's figures reach the tray's menu in batches, and its end at once", () => {
  const tray = new TrayIcon(desktopOn('win32').windows, () => {});
  const { calls } = Tray.last.setContextMenu.mock;
  for (const costUsd of [1, 2, 3]) tray.update([runView('shop', { state: 'working', costUsd })]);
  expect(calls).toHaveLength(1);
  vi.advanceTimersByTime(15_000);
  expect(calls).toHaveLength(2);
  expect(JSON.stringify(calls[1])).toContain('$3.00');
  tray.update([runView('shop', { state: 'idle', costUsd: 4 })]);
  expect(JSON.stringify(calls[2])).toContain('$4.00');
});

test.each(['fail', 'are unsupported', 'are off'])('where notifications %s, a blocking item raises its card', (how) => {
  const { wait, windows, state } = desktopOn('darwin', { 'notifications.needsYou': how !== 'are off' });
  Notification.isSupported.mockReturnValue(how !== 'are unsupported');
  onTestFinished(() => void Notification.isSupported.mockReturnValue(true));
  wait(question('optional', { blocking: false }), question('a', { askedAt: 1 }), question('b', { askedAt: 2 }));
  for (const shown of Notification.open) shown.emit('failed');
  expect(state.card).toEqual(card('a'));
  expect(windows.find('card')).toMatchObject({ isVisible: true, isFocused: false });

  wait(question('optional', { blocking: false }), question('b', { askedAt: 2 }));
  expect(state.card).toEqual(card('b'));
  wait(question('optional', { blocking: false }));
  expect(windows.find('card')).toBeUndefined();
});

test('on macOS a warning that the system refuses floats in the popover, and the cause is told once', () => {
  const { alerts, windows, problems } = desktopOn('darwin');
  alerts.notify({ kind: 'turnDone', title: 'shop', body: 'Done' });
  Notification.open[0]?.emit('failed');
  expect(windows.anyVisible()).toBe(false);
  alerts.notify({ kind: 'warning', title: 'shop', body: 'The agent crashed.' });
  Notification.open[1]?.emit('failed');
  expect(problems).toEqual([
    ['notifications', expect.stringContaining('unsigned')],
    ['warning:shop', 'shop – The agent crashed.'],
  ]);
  expect(windows.find('dashboard')).toMatchObject({ isVisible: true, isFocused: false });
});

test('on Linux a warning that fails opens nothing', () => {
  const { alerts, windows, problems } = desktopOn('linux');
  alerts.notify({ kind: 'warning', title: 'shop', body: 'The agent crashed.' });
  Notification.open[0]?.emit('failed');
  expect([problems, windows.all()]).toEqual([[], []]);
});

test('nothing is announced for the run being watched, twice, or against the settings', () => {
  const { wait, windows, alerts } = desktopOn('linux', { 'notifications.turnDone': false });
  const notice = (kind: 'turnDone' | 'handoff' | 'info') =>
    alerts.showNotice({ id: 'n', at: 0, kind, text: { text: kind } }, runView('shop'));
  windows.show({ name: 'session', runId: 'shop' });
  wait(question('a'));
  notice('handoff');
  windows.close('session', 'shop');
  wait(question('a', { askedAt: 5 }));
  notice('turnDone');
  notice('info');
  expect(Notification.open).toEqual([]);

  notice('handoff');
  notice('handoff');
  wait(question('a', { quote: { text: 'git push --tags' } }));
  expect(Notification.open.map(({ options }) => options.body)).toEqual(['handoff', 'git push --tags']);
});

test('Allow first brings a card up, and answers it only once it has been in view', async () => {
  const { wait, windows, cards, call, state } = desktopOn('linux');
  wait(question('newer', { askedAt: 2 }), question('older', { askedAt: 1 }));
  await cards.press('allow');
  expect(state.card).toEqual(card('older'));

  cards.inView.report(windows.all()[0] as never, card('older'));
  await cards.press('allow');
  expect(call).not.toHaveBeenCalled();
  vi.advanceTimersByTime(700);
  await cards.press('allow');
  expect(call.mock.calls).toEqual([['inbox.answer', { ...card('older'), option: 'allow' }]]);
});

test('start at login uses login items on macOS and Windows, and an autostart file on Linux', async () => {
  await setStartAtLogin(true, 'darwin');
  await setStartAtLogin(true, 'win32');
  expect(app.setLoginItemSettings.mock.calls).toEqual([
    [{ openAtLogin: true }],
    [{ openAtLogin: true, args: ['--background'] }],
  ]);

  const config = mkdtempSync(join(tmpdir(), 'autostart-'));
  onTestFinished(() => rmSync(config, { recursive: true }));
  app.getPath.mockReturnValue(config);
  vi.stubEnv('APPIMAGE', '/opt/100% "my" $apps/Sentinel');
  const file = join(config, 'autostart', 'sentinel.desktop');
  await setStartAtLogin(true, 'linux');
  expect(readFileSync(file, 'utf8')).toContain(String.raw`Exec="/opt/100%% \\"my\\" \\$apps/Sentinel" "--background"`);
  await setStartAtLogin(false, 'linux');
  expect(existsSync(file)).toBe(false);
});

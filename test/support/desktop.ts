import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { ElectronApplication } from '@playwright/test';
import { until } from './until';

export interface ShownNotification {
  id: number;
  title: string;
  /** As sent: on Linux this is markup. */
  body: string;
  open: boolean;
}

type TraySpy = { trayMenu: Electron.Menu };

const printedNotification = /\tsummary: '(?<title>.*?)'\n\tbody: '(?<body>.*?)'\n\t.*?\tid: (?<id>\d+)\n/gs;

const run = async (command: string, ...args: string[]) => (await promisify(execFile)(command, args)).stdout.trim();

const matches = (text: string, pattern: string | RegExp) =>
  typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text);

/** Acts as a person would on the virtual desktop that `scripts/on-desktop.mjs` starts. */
export class Desktop {
  #lastOldId = 0;

  private constructor(private readonly notificationLog: string) {}

  /** The desktop, without the notifications of earlier tests. */
  static async cleared() {
    const log = process.env.NOTIFICATION_LOG;
    if (!log) throw new Error('This needs the virtual desktop: use `npm run e2e` or scripts/on-desktop.mjs');
    const desktop = new Desktop(log);
    await run('dunstctl', 'close-all');
    desktop.#lastOldId = (await desktop.notifications()).at(-1)?.id ?? 0;
    return desktop;
  }

  async screenshot(file: string) {
    mkdirSync(dirname(file), { recursive: true });
    await run('import', '-window', 'root', file);
  }

  /** Presses real keys, named as xdotool names them: `ctrl+alt+s`, `Return`. */
  async press(...keys: string[]) {
    await run('xdotool', 'key', '--delay', '50', ...keys);
  }

  focusedTitle() {
    return run('xdotool', 'getactivewindow', 'getwindowname').catch(() => undefined);
  }

  /** Every notification shown so far, oldest first. */
  async notifications(): Promise<ShownNotification[]> {
    const printed = [...readFileSync(this.notificationLog, 'utf8').matchAll(printedNotification)];
    const history: { id: { data: number } }[] = JSON.parse(await run('dunstctl', 'history')).data[0];
    const closed = new Set(history.map(({ id }) => id.data));
    const shown = printed.map(({ groups: { id, title = '', body = '' } = {} }) => ({ id: Number(id), title, body }));
    const latest = new Map(shown.map((item) => [item.id, { ...item, open: !closed.has(item.id) }]));
    return [...latest.values()].filter(({ id }) => id > this.#lastOldId);
  }

  /** Waits for an open notification with this text in its title or body. */
  notification(text: string | RegExp) {
    const wanted = ({ open, title, body }: ShownNotification) => open && matches(`${title}\n${body}`, text);
    return until(async () => (await this.notifications()).findLast(wanted), `a notification with ${text}`);
  }

  async clickNotification(text: string | RegExp) {
    const { id } = await this.notification(text);
    const open = await until(() => this.#steadyStack(), 'the notifications to stop moving');
    const stack = await run('xdotool', 'search', '--sync', '--onlyvisible', '--class', 'dunst');
    const height = Number(/Height: (\d+)/.exec(await run('xwininfo', '-id', stack))?.[1]);
    const middle = (height * (open.findIndex((other) => other.id === id) + 0.5)) / open.length;
    await run('xdotool', 'mousemove', '--window', stack, '20', middle.toFixed(0), 'click', '1');
    await until(async () => !(await this.notifications()).find((other) => other.id === id)?.open, 'the click to land');
  }

  async clickTray(button: 'left' | 'right' = 'left') {
    const icon = await until(() => this.#trayIcon(), 'an icon in the tray');
    await run('xdotool', 'mousemove', '--window', icon, '10', '10', 'click', button === 'left' ? '1' : '3');
  }

  /** Opens the tray's menu with a real click, and returns the items that it shows. */
  async openTrayMenu(app: ElectronApplication) {
    const visibleWindows = async () => (await run('xdotool', 'search', '--onlyvisible', '--name', '')).split('\n');
    const before = await visibleWindows();
    await this.clickTray('right');
    await until(async () => (await visibleWindows()).some((id) => !before.includes(id)), "the tray's menu");
    return app.evaluate(() =>
      (globalThis as unknown as TraySpy).trayMenu.items
        .filter(({ visible, type }) => visible && type !== 'separator')
        .map(({ label, enabled }) => ({ label, enabled })),
    );
  }

  /** Opens the tray's menu and picks a top-level item with the keyboard. */
  async clickTrayMenu(app: ElectronApplication, label: string | RegExp) {
    const items = (await this.openTrayMenu(app)).filter(({ enabled }) => enabled);
    const position = items.findIndex((item) => matches(item.label, label));
    if (position < 0) throw new Error(`No ${label} in the tray's menu: ${items.map((item) => item.label).join(', ')}`);
    await this.press('Home', ...Array<string>(position).fill('Down'), 'Return');
  }

  /** The app shows notices with a delay, and each moves the others from under the pointer. */
  async #steadyStack() {
    const before = await this.notifications();
    await sleep(1000);
    return isDeepStrictEqual(before, await this.notifications()) && before.filter(({ open }) => open);
  }

  async #trayIcon() {
    const tray = await run('xdotool', 'search', '--onlyvisible', '--class', 'trayer');
    const tree = await run('xwininfo', '-tree', '-id', tray);
    return /(0x\w+) .*\("(?!trayer|panel)[^"]+" "/.exec(tree)?.[1];
  }
}

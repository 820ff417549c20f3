import { channel, type Channels } from '@core/app/desktop';
import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { onChanges, runViews } from '../run-views';
import { serveTerminals } from '../terminal-ipc';
import type { AppWindow } from '../windows/app-window';
import { isOwnFile } from '../windows/pages';
import type { Windows } from '../windows/windows';
import { PageMirror } from './page-mirror';

/** The input is checked against the command's own schema by the command table. */
const commandShape: z.ZodType<Channels['asked']['command']> = z.tuple([z.string().max(100), z.unknown()]);

/** Answers the app's own pages, and keeps the visible ones up to date. Any other sender gets nothing. */
export function servePages(host: Host, windows: Windows): void {
  const mirrors = new Map<AppWindow, PageMirror>();

  function senderOf({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): AppWindow | undefined {
    return senderFrame?.parent === null && isOwnFile(senderFrame.url) ? windows.withId(sender.id) : undefined;
  }

  function on(name: keyof Channels['fromPage'], handle: (window: AppWindow) => void): void {
    ipcMain.on(channel('fromPage', name), (event) => {
      const window = senderOf(event);
      if (window) handle(window);
    });
  }

  function update(window: AppWindow, runs = runViews(host)): void {
    const changes = mirrors.get(window)?.catchUp(runs, host.world.state);
    if (changes) window.send('update', changes);
  }

  function updateVisible(runs = runViews(host)): void {
    for (const window of mirrors.keys()) if (window.isVisible) update(window, runs);
  }

  on('subscribe', (window) => {
    mirrors.set(window, new PageMirror(window.name === 'session' ? window.runId : undefined));
    update(window);
  });
  on('awaitIntents', (window) => window.deliverIntents());
  ipcMain.handle(channel('asked', 'command'), (event, ...args) => {
    const window = senderOf(event);
    if (!window) throw new Error('Unknown sender');
    const [name, input] = commandShape.parse(args);
    return host.commands.serve(name, input, { via: 'window', window: window.id });
  });
  serveTerminals({
    hostOf: (runId) => host.fleet.hostOf(runId),
    trusted: (event) => senderOf(event) !== undefined,
  });

  onChanges(host, updateVisible);
  windows.on('visibility', () => updateVisible());
  windows.on('opened', (window) => window.onPageGone(() => mirrors.delete(window)));
}

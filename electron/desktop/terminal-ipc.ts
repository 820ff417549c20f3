import {
  MAX_INPUT_CHARACTERS,
  terminalChannel,
  type TerminalConnection,
  type TerminalMessages,
} from '@core/app/terminal/bridge';
import { clipboard, ipcMain, shell, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import { z } from 'zod';
import type { RunHost } from '../host/run-host';

interface TerminalHost {
  hostOf: (runId: string) => RunHost;
  trusted: (event: IpcMainEvent | IpcMainInvokeEvent) => boolean;
}

const viewId = z.int();
const text = z.string().max(MAX_INPUT_CHARACTERS);
const terminalSize = z.object({ cols: z.int().min(2).max(2_000), rows: z.int().min(1).max(1_000) });
const webLink = z.url({ protocol: /^https?$/ }).max(8_192);

/** Connects windows to terminals. Messages from an unknown sender, or of the wrong shape, are dropped. */
export function serveTerminals({ hostOf, trusted }: TerminalHost): void {
  const windows = new WeakMap<WebContents, Map<number, TerminalConnection>>();
  const runOf = new WeakMap<WebContents, string>();

  function on<Name extends keyof TerminalMessages>(
    name: Name,
    shape: z.ZodType<TerminalMessages[Name]>,
    handle: (sender: WebContents, ...args: TerminalMessages[Name]) => void,
  ): void {
    ipcMain.on(terminalChannel(name), (event, ...args) => {
      const message = trusted(event) ? shape.safeParse(args).data : undefined;
      if (message) handle(event.sender, ...message);
    });
  }

  function viewsOf(page: WebContents): Map<number, TerminalConnection> {
    const known = windows.get(page);
    if (known) return known;
    const views = new Map<number, TerminalConnection>();
    const detachAll = () => {
      for (const connection of views.values()) connection.detach();
      views.clear();
    };
    page.on('did-navigate', detachAll).on('render-process-gone', detachAll).on('destroyed', detachAll);
    windows.set(page, views);
    return views;
  }

  on('attach', z.tuple([viewId, z.string(), terminalSize]), (page, view, runId, size) => {
    if (viewsOf(page).has(view)) return;
    const send = (kind: 'replay' | 'output') => (data: string) => {
      if (!page.isDestroyed()) page.send(terminalChannel('screen'), view, kind, data);
    };
    runOf.set(page, runId);
    const connection = hostOf(runId).attach(runId, size, { replay: send('replay'), output: send('output') });
    if (connection) viewsOf(page).set(view, connection);
  });
  on('detach', z.tuple([viewId]), (page, view) => {
    viewsOf(page).get(view)?.detach();
    viewsOf(page).delete(view);
  });
  on('input', z.tuple([viewId, text]), (page, view, data) => viewsOf(page).get(view)?.input(data));
  on('inputBytes', z.tuple([viewId, text]), (page, view, bytes) => viewsOf(page).get(view)?.inputBytes(bytes));
  on('resize', z.tuple([viewId, terminalSize]), (page, view, size) => viewsOf(page).get(view)?.resize(size));
  on('acknowledge', z.tuple([viewId, z.int().positive()]), (page, view, characters) => {
    viewsOf(page).get(view)?.acknowledge(characters);
  });
  on('setTheme', z.tuple([viewId, z.enum(['light', 'dark'])]), (page, view, theme) => {
    viewsOf(page).get(view)?.setTheme(theme);
  });

  on('copy', z.tuple([text]), (_page, selection) => clipboard.writeText(selection));
  on('paste', z.tuple([]), (page) => page.paste());
  on('openLink', z.tuple([webLink]), (_page, url) => {
    shell.openExternal(url).catch((error: unknown) => console.error('No browser opened the link', error));
  });

  ipcMain.handle(terminalChannel('saveImage'), (event, ...args) => {
    if (!trusted(event)) throw new Error('Unknown sender');
    const host = hostOf(runOf.get(event.sender) ?? '');
    return host.saveImage(...z.tuple([z.instanceof(ArrayBuffer), z.string()]).parse(args));
  });
}

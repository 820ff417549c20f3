import {
  MAX_INPUT_CHARACTERS,
  terminalChannel,
  type TerminalConnection,
  type TerminalMessages,
} from '@core/app/terminal/bridge';
import { app, clipboard, ipcMain, shell, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import { z } from 'zod';
import { PastedImages } from '../terminal/pasted-images';
import type { Terminal } from '../terminal/terminal';

interface TerminalHost {
  find: (runId: string) => Terminal | undefined;
  trusted: (event: IpcMainEvent | IpcMainInvokeEvent) => boolean;
}

const viewId = z.int();
const text = z.string().max(MAX_INPUT_CHARACTERS);
const terminalSize = z.object({ cols: z.int().min(2).max(2_000), rows: z.int().min(1).max(1_000) });
const webLink = z.url({ protocol: /^https?$/ }).max(8_192);

/** Connects windows to terminals. Messages from an unknown sender, or of the wrong shape, are dropped. */
export function serveTerminals({ find, trusted }: TerminalHost): void {
  const windows = new WeakMap<WebContents, Map<number, TerminalConnection>>();
  const images = new PastedImages();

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
    const connection = find(runId)?.attach(size, { replay: send('replay'), output: send('output') });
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
    return images.save(...z.tuple([z.instanceof(ArrayBuffer), z.string()]).parse(args));
  });
  app.on('quit', () => images.dispose());
}

import type { RunView } from '@core/app/run-view';
import { baseName } from '@core/format';
import { t } from '@core/i18n';
import { phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { app, BaseWindow, type BrowserWindow, dialog, type MessageBoxOptions, powerMonitor } from 'electron';
import { z } from 'zod';
import type { Host } from '../host/host';
import { runViews } from './run-views';
import type { Windows } from './windows/windows';

/** A run that will go on by itself later counts too. */
export const isUnderWay = (run: RunView): boolean =>
  run.summary.until !== undefined || (isLive(run) && run.summary.state !== 'idle');

/** On macOS a dialog with no window stops the main process, and with it every hook, a signal and a shutdown. */
function parentFor(windows: Windows, runId: string): BrowserWindow | undefined {
  if (process.platform !== 'darwin') return undefined;
  windows.show({ name: 'session', runId });
  return windows.find('session', runId)?.native;
}

async function userAgrees(projects: string, parent?: BrowserWindow): Promise<boolean> {
  const options: MessageBoxOptions = {
    type: 'warning',
    title: t('Quit Sentinel?'),
    message: t('Work is under way in {{projects}}.', { projects }),
    detail: t('Quitting stops it. You can resume each run the next time you start Sentinel.'),
    buttons: [t('Keep running'), t('Quit')],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  };
  const { response } = await (parent ? dialog.showMessageBox(parent, options) : dialog.showMessageBox(options));
  return response === 1;
}

/** Held here, because a window that is collected closes. */
let sessionWatcher: BaseWindow | undefined;

/** Windows tells only windows of a shutdown, and the app may have none open. */
function onSessionEnd(listener: () => void): void {
  sessionWatcher = new BaseWindow({ show: false, skipTaskbar: true });
  sessionWatcher.on('session-end', listener);
}

/**
 * Asks before a quit would stop work, and lets the host close before the app ends. A shutdown, a log-out and a signal
 * are never asked about.
 */
export function followQuit(host: Host, windows: Windows): void {
  let isDecided = false;
  let isClosed = false;
  let asking: Promise<boolean> | undefined;
  let closing: Promise<void> | undefined;

  function quit(): void {
    isDecided = true;
    app.quit();
  }

  const input = z.object({ force: z.boolean().optional() });
  host.commands.add('app.quit', { input, cli: true }, async ({ force }, caller) => {
    const busy = force ? [] : runViews(host).filter((run) => !run.host && isUnderWay(run));
    if (busy[0]) {
      const projects = [...new Set(busy.map(({ project }) => baseName(project)))].join(', ');
      if (caller.via === 'cli') {
        throw new Refusal(phrase('Work is under way in {{projects}}. Add --force to quit anyway.', { projects }));
      }
      asking ??= userAgrees(projects, parentFor(windows, busy[0].id)).finally(() => (asking = undefined));
      if (!(await asking)) return;
    }
    // The caller gets its answer first.
    setImmediate(quit);
  });

  // Left to Electron, these would arrive as the same event as Quit in the Dock. Node takes a signal over only with its
  // first listener, and `atomically` has added one before Electron set its own handlers.
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.removeAllListeners(signal).on(signal, quit);
  if (process.platform === 'darwin') powerMonitor.on('shutdown', () => (isDecided = true));
  if (process.platform === 'win32') {
    onSessionEnd(() => {
      quit();
      // The process may be ended as soon as this returns, before the host's own closing gets this far.
      for (const run of host.runs.list()) {
        run.dispatch({ type: 'app.quitting' });
        run.save();
      }
    });
  }

  app.on('before-quit', (event) => {
    if (isClosed) return;
    event.preventDefault();
    if (process.platform === 'darwin' && !isDecided) return void host.commands.call('app.quit', {});
    closing ??= host.close().then(() => {
      isClosed = true;
      app.quit();
    });
  });
}

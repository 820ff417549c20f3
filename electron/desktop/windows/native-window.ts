import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BrowserWindow, nativeTheme, type Rectangle, type Size } from 'electron';
import { iconFile } from '../paths';
import { lockedPreferences } from './lockdown';
import { pageUrl } from './pages';
import { backgroundColour, optionsByKind, specFor, type WindowSpec } from './specs';

/** A page that is slow, or never loads, must not hold up the runs. */
const spareAwaitedMs = 500;

/** Hidden, and with no page yet. */
export const createNative = ({ kind, least }: WindowSpec, bounds: Rectangle | Size): BrowserWindow =>
  new BrowserWindow({
    ...bounds,
    minWidth: least?.width,
    minHeight: least?.height,
    show: false,
    autoHideMenuBar: true,
    icon: process.platform === 'darwin' ? undefined : iconFile('app-small'),
    backgroundColor: backgroundColour(nativeTheme.shouldUseDarkColors),
    webPreferences: lockedPreferences(),
    ...optionsByKind[kind],
  });

/**
 * A hidden window for a run that is about to be opened; its page waits for the run's id in its hash. Resolves once the
 * page has its script, since a page gets no file while the main process is busy.
 */
export async function openSpare(): Promise<BrowserWindow> {
  const spec = specFor('session', process.platform);
  const spare = createNative(spec, spec.size);
  spare.loadURL(pageUrl('/session/')).catch(() => {
    // It is loaded again when it gets its run, and a failure is told then.
  });
  await Promise.race([once(spare.webContents, 'dom-ready'), sleep(spareAwaitedMs)]);
  return spare;
}

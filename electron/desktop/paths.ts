import { join } from 'node:path';
import { app } from 'electron';

export const pagesFolder = (): string => join(app.getAppPath(), 'out', 'renderer');
export const preloadFile = (): string => join(app.getAppPath(), 'out', 'preload', 'index.cjs');
export const iconFile = (name: string): string => join(app.getAppPath(), 'assets', 'icons', `${name}.png`);

/** Starts the app in the tray, with no window. */
export const backgroundFlag = '--background';
/** Given by the `sentinel` command, whose environment is already the user's. */
export const cliFlag = '--from-terminal';
/** Given by the `sentinel` command when it starts the app in order to open a run. */
export const runFlag = '--for-run';

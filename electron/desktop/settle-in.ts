import { existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { app } from 'electron';
import type { Host } from '../host/host';
import { autostartEntry } from './autostart-entry';

const appId = 'app.sentinel.desktop';
const ownMark = 'X-Sentinel-Generated=true\n';

function settleInWindows(): void {
  // For notifications Electron points the Start entry of this name at its own program, even the installed app's entry.
  if (!app.isPackaged) app.setName('Sentinel (unpackaged)');
  app.setAppUserModelId(app.isPackaged ? appId : 'app.sentinel.unpackaged');
  // A working directory cannot be deleted or renamed, and is searched first for programs such as powershell.exe.
  process.chdir(homedir());
}

/** Wayland's portal silently refuses hotkeys to an app with no desktop entry, and only the deb installs one. */
function ensureDesktopEntry(): void {
  const { APPIMAGE, APPDIR, XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const entryIn = (folder: string) => join(folder, 'applications', appId);
  const file = entryIn(XDG_DATA_HOME || join(homedir(), '.local', 'share'));
  if (existsSync(file) && !readFileSync(file, 'utf8').includes(ownMark)) return;
  const isInstalled = (XDG_DATA_DIRS || '/usr/local/share:/usr/share')
    .split(':')
    .some((folder) => !(APPDIR && folder.startsWith(APPDIR)) && existsSync(entryIn(folder)));
  const command = [APPIMAGE ?? process.execPath, ...(app.isPackaged ? [] : [app.getAppPath()])];
  // Left in place, it would hide the installed one.
  if (isInstalled) rmSync(file, { force: true });
  else writeFileSync(file, autostartEntry(command) + ownMark);
}

/** What a system needs of the app before its first window, notification or hotkey. */
export function settleIn({ world, log }: Host): void {
  if (process.platform === 'win32') return settleInWindows();
  if (process.platform !== 'linux' || process.env.XDG_SESSION_TYPE !== 'wayland' || world.state.demo) return;
  try {
    ensureDesktopEntry();
  } catch (error) {
    log.error('Could not install the desktop entry that hotkeys need', error);
  }
}

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import { writeFile } from 'atomically';
import { app } from 'electron';
import type { Host } from '../host/host';
import { autostartEntry } from './autostart-entry';
import { backgroundFlag } from './paths';

/** Only Windows and Linux pass arguments at login. On macOS the app asks whether that is how it was opened. */
export async function setStartAtLogin(on: boolean, platform: NodeJS.Platform): Promise<void> {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), backgroundFlag];
  if (platform === 'darwin' && !app.isPackaged) {
    // The login item would be Electron itself, with no app in it.
    if (on) throw new Refusal(phrase('On macOS only the packaged app can start at login.'));
    return;
  }
  if (platform === 'darwin') return app.setLoginItemSettings({ openAtLogin: on });
  // Electron quotes each argument itself.
  if (platform === 'win32') return app.setLoginItemSettings({ openAtLogin: on, args });
  const file = join(app.getPath('appData'), 'autostart', 'sentinel.desktop');
  // An AppImage's own executable is under a mount that is gone by the next login.
  if (on) await writeFile(file, autostartEntry([process.env.APPIMAGE ?? process.execPath, ...args]));
  else await rm(file, { force: true });
}

/** While the setting stays off, the system's login items are left alone. */
export function followStartAtLogin(host: Host): void {
  let applied = false;
  let changes = Promise.resolve();
  function apply(): void {
    const { startAtLogin } = host.settings.for();
    if (startAtLogin === applied) return;
    applied = startAtLogin;
    changes = changes
      .then(() => setStartAtLogin(startAtLogin, process.platform))
      .then(
        () => host.problems.clear('startAtLogin'),
        (error: Error) => {
          const message = error instanceof Refusal ? error.reason : error.message;
          host.problems.report('startAtLogin', phrase('Start at login could not be changed: {{message}}', { message }));
        },
      );
  }
  host.settings.on('changed', apply);
  apply();
}

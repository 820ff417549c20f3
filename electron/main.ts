import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { app, Menu } from 'electron';
import { runFlag } from './desktop/paths';
import { lockDown } from './desktop/windows/lockdown';
import { openSpare } from './desktop/windows/native-window';
import { registerPagesScheme, servePageFiles } from './desktop/windows/pages';
import type * as App from './start';
import { ownerOnlyFolder, sentinelHome } from './store/home';
import { requireCached } from './system/cached-code';

/** By then the launch is over, and all that it ran has been compiled. */
const saveCodeAfterMs = 8000;

function loadApp(): typeof App {
  // V8 collects twice whenever the app falls idle. Its cached code is tied to its flags, so this comes first.
  setFlagsFromString('--memory-reducer-gc-count=1');
  const { exports, save } = requireCached<typeof App>(
    join(import.meta.dirname, 'chunks', 'app.cjs'),
    join(app.getPath('userData'), 'app-code'),
  );
  app.once('quit', save);
  setTimeout(() => {
    app.off('quit', save);
    save();
  }, saveCodeAfterMs);
  return exports;
}

/** Loads the app only in the instance that stays. */
async function launch(home: string): Promise<void> {
  mkdirSync(home, ownerOnlyFolder);
  // The single-instance lock lives here too, so each store has its own app.
  app.setPath('userData', join(home, 'chromium'));
  if (!app.requestSingleInstanceLock()) {
    // A lock that cannot be written looks the same as one that is held.
    (await import('./store/store')).requireWritable(home);
    return app.quit();
  }
  // Electron's default menu would take Ctrl+W and Ctrl+R from the terminal.
  Menu.setApplicationMenu(null);
  // Chromium calls no host here, so its network service needs no process of its own.
  const features = [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'];
  app.commandLine.appendSwitch('enable-features', features.filter(Boolean).join());
  registerPagesScheme();

  await app.whenReady();
  lockDown();
  servePageFiles();
  const spare = process.argv.includes(runFlag) ? await openSpare() : undefined;
  loadApp().start(home, spare);
}

launch(sentinelHome()).catch(async (error: unknown) => (await import('./desktop/start-failure')).giveUp(error));

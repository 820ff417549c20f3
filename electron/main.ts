import { mkdirSync } from 'node:fs';
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { ownerOnlyFolder, sentinelHome } from './store/home';

/** Imports the app only once the compile cache is on, and only in the instance that stays. */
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
  enableCompileCache(join(app.getPath('userData'), 'main-code'));
  await (await import('./start')).start(home);
}

launch(sentinelHome()).catch(async (error: unknown) => (await import('./desktop/start-failure')).giveUp(error));

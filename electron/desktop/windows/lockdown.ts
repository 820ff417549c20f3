import { app, session, type WebPreferences } from 'electron';
import { preloadFile } from '../paths';
import { isOwnFile } from './pages';

/** Every other permission is denied. A paste needs none: the main process does it, on the user's key press. */
const grants = new Set([
  // Copy buttons. Chromium allows it only to a focused page, and it cannot read.
  'clipboard-sanitized-write',
]);

export const lockedPreferences = (): WebPreferences => ({
  preload: preloadFile(),
  sandbox: true,
  contextIsolation: true,
  // Chromium would download dictionaries.
  spellcheck: false,
  // By default a script's code is kept only once it has been loaded twice in a few days.
  v8CacheOptions: 'bypassHeatCheck',
});

/** Pages stay where they are, open nothing, and load nothing but the app's own files. */
export function lockDown(): void {
  const { defaultSession } = session;
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setPermissionCheckHandler((_page, permission) => grants.has(permission));
  defaultSession.setPermissionRequestHandler((_page, permission, decide) => decide(grants.has(permission)));
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => {
    decide({ cancel: !/^(blob|data|devtools):/.test(url) && !isOwnFile(url) });
  });
  app.on('web-contents-created', (_event, page) => {
    page.setWindowOpenHandler(() => ({ action: 'deny' }));
    page.on('will-frame-navigate', (event) => event.preventDefault());
    page.on('will-attach-webview', (event) => event.preventDefault());
  });
}

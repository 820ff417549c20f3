import { channel, type Channels, type WindowName } from '@core/app/desktop';
import { minute } from '@core/format';
import { app, type BrowserWindow } from 'electron';
import type { Host } from '../../host/host';
import { pageUrl } from './pages';
import { specFor } from './specs';

/** A page that crashes more often than this would only crash again, so its window is closed. */
const maxCrashesPerMinute = 5;

/** One native window and the page in it. */
export class AppWindow {
  /** The id of its webContents, which can no longer be read once that is destroyed. */
  readonly id: number;
  readonly spec;
  #intent: string | undefined;
  #awaitsIntents = false;
  #crashes: number[] = [];

  constructor(
    readonly name: WindowName,
    readonly runId: string | undefined,
    hash: string,
    readonly native: BrowserWindow,
    private readonly log: Host['log'],
  ) {
    this.spec = specFor(name, process.platform);
    const page = this.native.webContents;
    this.id = page.id;
    page.on('render-process-gone', (_event, { reason }) => this.#recover(reason));
    this.onPageGone(() => (this.#awaitsIntents = false));
    this.native.on('page-title-updated', (event) => event.preventDefault());
    if (this.spec.kind !== 'document') {
      this.native.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true });
    }
    this.#load(hash);
  }

  get isVisible(): boolean {
    return !this.native.isDestroyed() && this.native.isVisible() && !this.native.isMinimized();
  }

  get isFocused(): boolean {
    return this.isVisible && this.native.isFocused();
  }

  raise(focus: boolean): void {
    if (!focus) return this.native.showInactive();
    if (this.native.isMinimized()) this.native.restore();
    // An app with no Dock icon does not come to the front with its window.
    if (process.platform === 'darwin') app.focus({ steal: true });
    this.native.show();
    this.native.focus();
  }

  send<Name extends keyof Channels['toPage']>(name: Name, ...args: Channels['toPage'][Name]): void {
    if (!this.native.isDestroyed()) this.native.webContents.send(channel('toPage', name), ...args);
  }

  sendIntent(intent: string): void {
    if (this.#awaitsIntents) this.send('intent', intent);
    else this.#intent = intent;
  }

  deliverIntents(): void {
    this.#awaitsIntents = true;
    if (this.#intent !== undefined) this.send('intent', this.#intent);
    this.#intent = undefined;
  }

  /** The page was replaced by a reload, crashed or was closed: what it had asked for or reported no longer holds. */
  onPageGone(listener: () => void): void {
    const page = this.native.webContents;
    page.on('did-start-navigation', ({ isSameDocument, url }) => {
      if (!isSameDocument && url === page.getURL()) listener();
    });
    page.on('render-process-gone', listener).on('destroyed', listener);
  }

  #load(hash: string): void {
    this.native.loadURL(pageUrl(hash)).catch((error: unknown) => {
      if (!this.native.isDestroyed()) this.log.error(`The ${this.name} window did not load`, error);
    });
  }

  #recover(reason: string): void {
    if (reason === 'clean-exit') return;
    this.log.error(`The ${this.name} window's page ended: ${reason}`);
    this.#crashes = [...this.#crashes.filter((at) => at > Date.now() - minute), Date.now()];
    // Chromium is still tearing the old process down while it reports the crash.
    setImmediate(() => {
      if (this.native.isDestroyed()) return;
      if (this.#crashes.length > maxCrashesPerMinute) this.native.destroy();
      else this.native.reload();
    });
  }
}

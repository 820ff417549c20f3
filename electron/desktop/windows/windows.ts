import { EventEmitter } from 'node:events';
import type { ShowWindow, WindowName } from '@core/app/desktop';
import { inboxRoute, parseRoute, type Route, routePath } from '@core/app/route';
import { translate } from '@core/i18n';
import { phrase, Refusal } from '@core/phrase';
import { runTitle } from '@core/run/identity/names';
import { app, type BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';
import type { Host } from '../../host/host';
import { onChanges } from '../run-views';
import { AppWindow } from './app-window';
import { createNative } from './native-window';
import { besideIcon } from './placement';
import { areaAtPointer, Places } from './places';
import { backgroundColour, specFor } from './specs';

interface WindowEvents {
  opened: [window: AppWindow];
  closed: [window: AppWindow];
  /** A window was shown, hidden, minimised, restored or closed. */
  visibility: [];
}

/** A click on the tray icon first blurs the popover, which hides it. That same click must not bring it back. */
const sameClickMs = 300;
/** By then the run that it was made for has been refused. */
const spareKeptMs = 10_000;

/** All of the app's windows: one of each name, and a session window for each run. */
export class Windows extends EventEmitter<WindowEvents> {
  /** Where the tray icon is, once there is one. */
  iconBounds: () => Rectangle | undefined = () => undefined;
  /** The run whose window had the focus last, even if that is closed now. */
  lastRunId: string | undefined;
  readonly #open = new Set<AppWindow>();
  readonly #places: Places;
  #popoverHiddenAt = 0;
  #spare: BrowserWindow | undefined;

  constructor(
    private readonly host: Host,
    spare?: BrowserWindow,
  ) {
    super();
    this.#spare = spare;
    if (spare) setTimeout(() => this.#takeSpare()?.destroy(), spareKeptMs);
    this.#places = new Places(host);
    // With no listener, Electron would quit.
    app.on('window-all-closed', () => {});
    host.fleet.on('removed', (runId) => this.close('session', runId));
    onChanges(host, () => this.retitle());
    nativeTheme.on('updated', () => {
      for (const { native, spec } of this.#open) {
        if (spec.kind !== 'ornament') native.setBackgroundColor(backgroundColour(nativeTheme.shouldUseDarkColors));
      }
    });
  }

  all(): AppWindow[] {
    return [...this.#open].filter(({ native }) => !native.isDestroyed());
  }

  find(name: WindowName, runId?: string): AppWindow | undefined {
    return this.all().find((window) => window.name === name && (name !== 'session' || window.runId === runId));
  }

  withId(id: number): AppWindow | undefined {
    return this.all().find((window) => window.id === id);
  }

  /** The desktop companion does not count: it is always there. */
  anyVisible(): boolean {
    return this.all().some((window) => window.isVisible && window.spec.kind !== 'ornament');
  }

  /** A window that the user did not ask for is shown with `focus: false`, so that their typing goes on where it was. */
  show(request: ShowWindow, { focus = request.name !== 'pet' } = {}): void {
    const { name, route, intent } = request;
    const runId = request.runId ?? (name === 'quick-add' ? this.#runInFront() : undefined);
    if (name === 'session' && !this.host.fleet.find(runId ?? '')) throw new Refusal(phrase('That run is not open.'));
    const open = this.find(name, runId);
    const window = open ?? this.#create(name, runId, route);
    if (open && route) open.sendIntent(routePath(route));
    if (open && name === 'quick-add' && runId) open.sendIntent(`run:${runId}`);
    if (window.spec.kind === 'popover') {
      const icon = this.iconBounds();
      const area = icon?.width ? screen.getDisplayMatching(icon).workArea : areaAtPointer();
      window.native.setBounds(besideIcon(window.spec.size, icon, area, process.platform));
    }
    if (intent !== undefined) window.sendIntent(intent);
    if (name === 'session' && focus) this.lastRunId = runId;
    window.raise(focus);
  }

  close(name: WindowName, runId?: string): void {
    this.find(name, runId)?.native.close();
  }

  /** For a click on the tray icon. Where there can be no popover, it opens Home. */
  toggleDashboard(): void {
    if (specFor('dashboard', process.platform).kind !== 'popover') return this.show({ name: 'home' });
    const dashboard = this.find('dashboard');
    if (dashboard?.isVisible) dashboard.native.hide();
    else if (Date.now() - this.#popoverHiddenAt > sameClickMs) this.show({ name: 'dashboard' });
  }

  /** For a change of language, or of a run's name or branch. */
  retitle(): void {
    for (const window of this.all()) this.#title(window);
  }

  #title({ name, runId = '', native, spec }: AppWindow): void {
    const run = name === 'session' ? this.host.fleet.find(runId) : undefined;
    const title = `${run ? runTitle(run) : translate(spec.title)} – Sentinel`;
    if (title !== native.getTitle()) native.setTitle(title);
  }

  /** The run whose window or page has the focus. */
  #runInFront(): string | undefined {
    const focused = this.all().find(({ isFocused }) => isFocused);
    if (focused?.name === 'home') return parseRoute(focused.native.webContents.getURL().split('#')[1] ?? '')?.runId;
    return focused?.name === 'session' ? focused.runId : undefined;
  }

  #takeSpare(): BrowserWindow | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    return spare?.isDestroyed() ? undefined : spare;
  }

  #nativeFor(name: WindowName, bounds: Rectangle): BrowserWindow {
    const spare = name === 'session' ? this.#takeSpare() : undefined;
    if (!spare) return createNative(specFor(name, process.platform), bounds);
    spare.setBounds(bounds);
    // It was made before the theme setting was read.
    spare.setBackgroundColor(backgroundColour(nativeTheme.shouldUseDarkColors));
    return spare;
  }

  #create(name: WindowName, runId: string | undefined, route: Route = inboxRoute): AppWindow {
    const { kind, size } = specFor(name, process.platform);
    const siblings = this.all().flatMap((other) => (other.name === name ? [other.native.getBounds()] : []));
    const { bounds, maximized } = this.#places.recall(name, size, siblings);
    const hash = name === 'home' ? routePath(route) : `/${name}${runId ? `/${runId}` : ''}`;
    const native = this.#nativeFor(name, bounds);
    const window = new AppWindow(name, runId, hash, native, this.host.log);
    this.#open.add(window);
    this.#title(window);
    if (maximized) native.maximize();
    if (kind !== 'popover') this.#places.remember(name, native);

    const changed = () => this.emit('visibility');
    native.on('show', changed).on('hide', changed).on('minimize', changed).on('restore', changed);
    native.on('focus', () => {
      if (name === 'session') this.lastRunId = runId;
    });
    native.on('blur', () => {
      if (kind !== 'popover' || !window.isVisible) return;
      this.#popoverHiddenAt = Date.now();
      native.hide();
    });
    // Closing takes a moment, in which a request to show it must get a new window.
    native.on('close', () => this.#open.delete(window));
    native.on('closed', () => {
      this.#open.delete(window);
      this.emit('closed', window);
      changed();
    });
    this.emit('opened', window);
    return window;
  }
}

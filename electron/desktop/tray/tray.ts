import { isDeepStrictEqual } from 'node:util';
import type { RunView } from '@core/app/run-view';
import type { World } from '@core/engine/types';
import { Menu, Tray } from 'electron';
import { coalesce } from '../../system/coalesce';
import { type MenuEntry, toTemplate } from '../menu-model';
import { iconFile } from '../paths';
import type { Windows } from '../windows/windows';
import { trayIconName, trayMenu, trayOutline, type TrayState, trayState, trayToolTip } from './tray-model';

/** Building a menu blocks the main process, and Electron 41.1 never frees one that was not opened. */
const progressRefreshMs = 15_000;

const iconFor = (state: TrayState) => iconFile(trayIconName(state, process.platform));

export class TrayIcon {
  readonly #tray = new Tray(iconFor('idle'));
  #state: TrayState = 'idle';
  #entries: MenuEntry[] = [];
  #outline: MenuEntry[] = [];
  #installed: MenuEntry[] = [];
  readonly #installMenuLater = coalesce(progressRefreshMs, () => this.#installMenu());

  constructor(
    windows: Windows,
    private readonly choose: (entry: MenuEntry) => void,
  ) {
    windows.iconBounds = () => this.#tray.getBounds();
    this.#tray.on('click', () => windows.toggleDashboard());
    if (process.platform === 'darwin') {
      this.#tray.setIgnoreDoubleClickEvents(true);
      this.#tray.on('right-click', () => this.#tray.popUpContextMenu(this.#buildMenu()));
    }
  }

  update(runs: readonly RunView[], recentProjects: readonly string[] = [], night?: World['night']): void {
    const state = trayState(runs);
    const outline = trayOutline(runs, recentProjects, night);
    const isNews = state !== this.#state || !isDeepStrictEqual(outline, this.#outline);
    if (state !== this.#state) this.#tray.setImage(iconFor(state));
    this.#state = state;
    this.#entries = trayMenu(runs, recentProjects, night);
    this.#outline = outline;
    if (!isNews) return this.#installMenuLater();
    this.#tray.setToolTip(trayToolTip(state));
    this.#installMenu();
  }

  #installMenu(): void {
    // On macOS a menu that is set opens on either button, and the popover would never get its click.
    if (process.platform === 'darwin' || isDeepStrictEqual(this.#entries, this.#installed)) return;
    this.#installed = this.#entries;
    this.#tray.setContextMenu(this.#buildMenu());
  }

  #buildMenu(): Menu {
    return Menu.buildFromTemplate(toTemplate(this.#entries, this.choose));
  }
}

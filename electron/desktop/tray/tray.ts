import { isDeepStrictEqual } from 'node:util';
import type { RunView } from '@core/run/view';
import { Menu, Tray } from 'electron';
import { type MenuEntry, toTemplate } from '../menu-model';
import { iconFile } from '../paths';
import type { Windows } from '../windows/windows';
import { trayIconName, trayMenu, type TrayState, trayState, trayToolTip } from './tray-model';

const iconFor = (state: TrayState) => iconFile(trayIconName(state, process.platform));

export class TrayIcon {
  readonly #tray = new Tray(iconFor('idle'));
  #state: TrayState = 'idle';
  #entries: MenuEntry[] = [];
  #menu: Menu | undefined;

  constructor(
    windows: Windows,
    private readonly choose: (entry: MenuEntry) => void,
  ) {
    windows.iconBounds = () => this.#tray.getBounds();
    this.#tray.on('click', () => windows.toggleDashboard());
    if (process.platform === 'darwin') {
      this.#tray.setIgnoreDoubleClickEvents(true);
      this.#tray.on('right-click', () => this.#tray.popUpContextMenu(this.#menu));
    }
  }

  update(runs: readonly RunView[], recentProjects: readonly string[] = []): void {
    const state = trayState(runs);
    const entries = trayMenu(runs, recentProjects);
    if (state === this.#state && isDeepStrictEqual(entries, this.#entries)) return;
    if (state !== this.#state) this.#tray.setImage(iconFor(state));
    this.#state = state;
    this.#entries = entries;
    this.#menu = Menu.buildFromTemplate(toTemplate(entries, this.choose));
    this.#tray.setToolTip(trayToolTip(state));
    // On macOS a menu that is set opens on either button, and the popover would never get its click.
    if (process.platform !== 'darwin') this.#tray.setContextMenu(this.#menu);
  }
}

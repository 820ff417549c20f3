import { translate } from '@core/i18n';
import { app, type BrowserWindow, Menu } from 'electron';
import type { Host } from '../host/host';
import { appMenu } from './app-menu';
import { followAppearance } from './appearance';
import { type Attempt, attempter } from './attempt';
import { addDesktopCommands } from './commands';
import { hotkeyActions } from './hotkeys/actions';
import { followHotkeys } from './hotkeys/hotkeys';
import { Cards } from './inbox/cards';
import { servePages } from './ipc/serve-pages';
import { keepAwake } from './keep-awake';
import { type MenuEntry, toTemplate } from './menu-model';
import { Alerts } from './notifications/alerts';
import { Notifier } from './notifications/notifier';
import { backgroundFlag } from './paths';
import { keepPet } from './pet';
import { followPresence } from './presence';
import { onChanges, runViews } from './run-views';
import { addSettingsPickers } from './settings-pickers';
import { settleIn } from './settle-in';
import { followStartAtLogin } from './start-at-login';
import { TrayIcon } from './tray/tray';
import { manageDockIcon } from './windows/dock';
import { Windows } from './windows/windows';

/** Long enough for a first window, also one that the CLI asks for, to load before the tray takes its turn. */
const afterFirstWindowMs = 600;
/** Nobody reads a tray faster, and on Linux each change is a round trip to the panel. */
const trayRefreshMs = 500;
/** Showing a notification can block, so the step that it tells of, such as a handoff's last, goes first. */
const noticeDelayMs = 400;

interface DesktopOptions {
  background: boolean;
  spare?: BrowserWindow;
}

export function startDesktop(host: Host, { background, spare }: DesktopOptions): Windows {
  const isMac = process.platform === 'darwin';
  settleIn(host);

  const windows = new Windows(host, spare);
  const cards = new Cards(host, windows);
  const notifier = new Notifier();
  const attempt = attempter(host, notifier);
  const alerts = new Alerts({ host, windows, cards, notifier, attempt });
  let redrawMenus: (() => void) | undefined;

  followAppearance(host, () => {
    windows.retitle();
    redrawMenus?.();
  });
  if (isMac) manageDockIcon(windows);
  servePages(host, windows);
  addDesktopCommands(host, windows, cards);
  onChanges(host, (runs) => alerts.followInbox(runs));
  host.world.on('changed', () => alerts.followWorld());
  setTimeout(() => alerts.followWorld(), afterFirstWindowMs);
  host.fleet.on('notice', (notice, run) => {
    setTimeout(() => alerts.showNotice(notice, host.fleet.find(run.id) ?? run), noticeDelayMs);
  });

  host.alerts.on('raised', ({ kind, title, body, route }) =>
    alerts.notify({
      kind,
      title: translate(title),
      body: translate(body),
      onClick: () => windows.show({ name: 'home', route }),
    }),
  );
  windows.on('visibility', () => host.world.set('isWatched', windows.anyVisible()));
  addSettingsPickers(host);
  followPresence(host);
  keepAwake(host);
  keepPet(host, windows);

  const showHome = () => windows.show({ name: 'home' });
  app.on('second-instance', (_event, argv) => argv.includes(backgroundFlag) || showHome());
  app.on('activate', (_event, hasVisibleWindows) => (hasVisibleWindows && windows.anyVisible()) || showHome());
  app.on('quit', () => notifier.closeAll());
  if (!background && !(isMac && app.getLoginItemSettings().wasOpenedAtLogin)) showHome();

  setTimeout(() => {
    redrawMenus = startMenus(host, windows, attempt);
    followHotkeys(host, hotkeyActions(host, windows, cards), attempt);
    // The system's login items are real even where the store is a throwaway.
    if (!host.world.state.demo) followStartAtLogin(host);
  }, afterFirstWindowMs);

  return windows;
}

/** The tray and the application menu. Returns a function that draws both again. */
function startMenus(host: Host, windows: Windows, attempt: Attempt): () => void {
  function choose({ command, intent }: MenuEntry): void {
    if (command) attempt(() => host.commands.call(command.name, command.input));
    const focused = windows.all().find(({ isFocused }) => isFocused);
    if (intent) focused?.sendIntent(intent);
  }
  const tray = new TrayIcon(windows, choose);
  const drawTray = () => tray.update(runViews(host), host.world.state.recentProjects, host.world.state.night);
  const drawAll = () => {
    drawTray();
    Menu.setApplicationMenu(Menu.buildFromTemplate(toTemplate(appMenu(process.platform), choose)));
  };
  onChanges(host, drawTray, trayRefreshMs);
  drawAll();
  return drawAll;
}

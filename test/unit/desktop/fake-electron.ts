import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

// As much of Electron as it takes to follow the macOS and Windows branches on any system.

const workArea = { x: 0, y: 25, width: 1440, height: 875 };
let lastId = 0;

export class BrowserWindow extends EventEmitter {
  static focused: BrowserWindow | undefined;
  webContents = Object.assign(new EventEmitter(), { id: ++lastId, send: vi.fn() });
  visible = false;
  destroyed = false;
  setBounds = vi.fn();
  title = '';
  setTitle = (title: string) => (this.title = title);
  getTitle = () => this.title;
  setVisibleOnAllWorkspaces = vi.fn();
  setBackgroundColor = vi.fn();
  loadURL = vi.fn(async (_url: string) => {});
  isMinimized = () => false;
  isDestroyed = () => this.destroyed;
  isVisible = () => this.visible;
  isFocused = () => BrowserWindow.focused === this;
  getBounds = () => this.options;
  focus = () => (BrowserWindow.focused = this);
  show = () => (this.visible = true);
  showInactive = this.show;
  hide = () => (this.visible = false);
  close = () => {
    this.destroyed = true;
    this.webContents.emit('destroyed');
    this.emit('closed');
  };
  destroy = this.close;

  constructor(readonly options: object) {
    super();
  }
}

export class Notification extends EventEmitter {
  static open: Notification[] = [];
  static isSupported = vi.fn(() => true);
  show = () => Notification.open.push(this);
  close = () => (Notification.open = Notification.open.filter((other) => other !== this));

  constructor(readonly options: Electron.NotificationConstructorOptions) {
    super();
  }
}

export class Tray extends EventEmitter {
  static last: Tray;
  setImage = vi.fn();
  setToolTip = vi.fn();
  setContextMenu = vi.fn();
  popUpContextMenu = vi.fn();
  setIgnoreDoubleClickEvents = vi.fn();
  getBounds = () => ({ x: 1000, y: 0, width: 24, height: 24 });

  constructor(readonly icon: string) {
    super();
    Tray.last = this;
  }
}

export const app = {
  isPackaged: true,
  on: vi.fn(),
  focus: vi.fn(),
  getAppPath: () => '/Sentinel',
  getPath: vi.fn(),
  setActivationPolicy: vi.fn(),
  setLoginItemSettings: vi.fn(),
  setName: vi.fn(),
  setAppUserModelId: vi.fn(),
};
export const dialog = { showOpenDialog: vi.fn(async (_options: object) => ({ filePaths: [] })) };
export const Menu = { buildFromTemplate: (template: unknown) => template };
export const nativeTheme = { on: vi.fn(), shouldUseDarkColors: true };
export const screen = {
  getCursorScreenPoint: () => ({ x: 0, y: 0 }),
  getDisplayNearestPoint: () => ({ workArea }),
  getDisplayMatching: () => ({ workArea }),
};
export const protocol = { registerFileProtocol: vi.fn() };

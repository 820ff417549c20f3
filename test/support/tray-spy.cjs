// Loaded before the app, because Electron cannot be asked which menu a tray has.
const { Tray } = require('electron');

Tray.prototype.setContextMenu = new Proxy(Reflect.get(Tray.prototype, 'setContextMenu'), {
  apply(setContextMenu, tray, [menu]) {
    globalThis.trayMenu = menu;
    return setContextMenu.call(tray, menu);
  },
});

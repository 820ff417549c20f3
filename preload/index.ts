import { type Bridge, channel, type Channels } from '@core/app/desktop';
import { contextBridge, ipcRenderer } from 'electron';
import { terminalBridge } from './terminal';

function listen<Name extends keyof Channels['toPage']>(
  name: Name,
  listener: (...args: Channels['toPage'][Name]) => void,
  request: keyof Channels['fromPage'],
): void {
  ipcRenderer.on(channel('toPage', name), (_event, ...args) => listener(...(args as Channels['toPage'][Name])));
  ipcRenderer.send(channel('fromPage', request));
}

const bridge: Bridge = {
  platform: process.platform,
  command: (name, input) => ipcRenderer.invoke(channel('asked', 'command'), name, input),
  subscribe: (listener) => listen('update', listener, 'subscribe'),
  onIntent: (listener) => listen('intent', listener, 'awaitIntents'),
  terminal: terminalBridge,
};

contextBridge.exposeInMainWorld('sentinel', bridge);

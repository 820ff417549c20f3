import {
  SCROLLBACK_LINES,
  terminalChannel,
  type TerminalBridge,
  type TerminalMessages,
  type TerminalViewer,
} from '@core/app/terminal/bridge';
import { ipcRenderer, webUtils } from 'electron';

const viewers = new Map<number, TerminalViewer>();
let lastView = 0;

function send<Name extends keyof TerminalMessages>(name: Name, ...args: TerminalMessages[Name]): void {
  ipcRenderer.send(terminalChannel(name), ...args);
}

ipcRenderer.on(terminalChannel('screen'), (_event, view: number, kind: keyof TerminalViewer, data: string) => {
  viewers.get(view)?.[kind](data);
});

export const terminalBridge: TerminalBridge = {
  platform: process.platform,
  release: process.getSystemVersion(),
  scrollback: SCROLLBACK_LINES,
  attach(runId, size, viewer) {
    const view = ++lastView;
    viewers.set(view, viewer);
    send('attach', view, runId, size);
    return {
      input: (data) => send('input', view, data),
      inputBytes: (bytes) => send('inputBytes', view, bytes),
      acknowledge: (characters) => send('acknowledge', view, characters),
      resize: (next) => send('resize', view, next),
      setTheme: (theme) => send('setTheme', view, theme),
      detach() {
        viewers.delete(view);
        send('detach', view);
      },
    };
  },
  copy: (text) => send('copy', text),
  paste: () => send('paste'),
  openLink: (url) => send('openLink', url),
  pathOf: (file) => webUtils.getPathForFile(file as File),
  saveImage: (bytes, type) => ipcRenderer.invoke(terminalChannel('saveImage'), bytes, type),
};

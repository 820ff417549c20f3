// The baseline: xterm.js on node-pty and nothing else.
// BARE_COMMAND='["cat","big.txt"]' BARE_WINDOWS=6 electron test/bench/bare/main.mjs
import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';
import { spawn } from 'node-pty';

const [file, ...args] = JSON.parse(process.env.BARE_COMMAND);

function openTerminal() {
  const window = new BrowserWindow({
    width: 1180,
    height: 780,
    webPreferences: { preload: join(import.meta.dirname, 'preload.cjs'), spellcheck: false },
  });
  const page = window.webContents;
  page.ipc.once('start', (_event, cols, rows) => {
    const pty = spawn(file, args, { name: 'xterm-256color', cols, rows });
    pty.onData((data) => page.isDestroyed() || page.send('output', data));
    page.ipc.on('input', (_event, data) => pty.write(data));
    app.on('before-quit', () => pty.kill());
  });
  void window.loadFile(join(import.meta.dirname, 'page.html'));
}

// As in Sentinel, commands go on running when their windows close.
app.on('window-all-closed', () => {});
void app.whenReady().then(() => Array.from({ length: Number(process.env.BARE_WINDOWS ?? 1) }, openTerminal));

const { contextBridge, ipcRenderer } = require('electron');

contextBridge.exposeInMainWorld('pty', {
  start(cols, rows, onOutput) {
    ipcRenderer.on('output', (_event, data) => onOutput(data));
    ipcRenderer.send('start', cols, rows);
  },
  write: (data) => ipcRenderer.send('input', data),
});

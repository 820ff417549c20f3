import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { followQuit } from '../../../electron/desktop/quit';
import { CommandTable } from '../../../electron/host/command-table';
import { runView } from './views';

const electron = vi.hoisted(() => ({
  app: undefined,
  dialog: undefined,
  powerMonitor: undefined,
  BaseWindow: undefined,
}));
vi.mock('electron', () => electron);
afterEach(() => vi.restoreAllMocks());

function appOn(platform, ...views) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.spyOn(process, 'removeAllListeners').mockReturnValue(new EventEmitter());
  const happened = [];
  const app = Object.assign(new EventEmitter(), {
    focus() {},
    quit() {
      const preventDefault = vi.fn();
      app.emit('before-quit', { preventDefault });
      if (preventDefault.mock.calls.length === 0) happened.push('ended');
    },
  });
  const user = { response: 0 };
  const dialog = { showMessageBox: async (parent) => (happened.push(`asked on ${parent}`), user) };
  const powerMonitor = new EventEmitter();
  const hidden = new EventEmitter();
  const BaseWindow = vi.fn(function () {
    return hidden;
  });
  Object.assign(electron, { app, dialog, powerMonitor, BaseWindow });
  const commands = new CommandTable({ error() {} });
  const list = () =>
    views.map((view) => ({
      view: () => view,
      dispatch: ({ type }) => happened.push(type),
      save: () => happened.push('saved'),
    }));
  const windows = { show() {}, find: (_name, runId) => ({ native: runId }) };
  followQuit(
    { commands, runs: { list }, fleet: { views: () => views }, close: async () => void happened.push('closed') },
    windows,
  );
  async function outcome() {
    for (let turn = 0; turn < 3; turn++) await nextTurn();
    return happened.splice(0);
  }
  return { app, user, powerMonitor, commands, outcome, hidden, happened };
}

const working = runView('shop', { state: 'working' });

test('on macOS, Quit in the Dock asks once, on the window of the run at work', async () => {
  const { app, user, outcome } = appOn('darwin', working);
  app.quit();
  expect(await outcome()).toEqual(['asked on shop']);
  user.response = 1;
  app.quit();
  expect(await outcome()).toEqual(['asked on shop', 'closed', 'ended']);
});

test.each([
  ['an idle app on macOS', 'darwin', runView('shop'), () => {}],
  ['a shutdown of macOS', 'darwin', working, ({ powerMonitor }) => powerMonitor.emit('shutdown')],
  ['the end of a Linux session', 'linux', working, () => {}],
])('%s quits without a question', async (_name, platform, view, before) => {
  const running = appOn(platform, view);
  before(running);
  running.app.quit();
  expect(await running.outcome()).toEqual(['closed', 'ended']);
});

test('a shutdown of Windows closes the host, and has saved each run as interrupted when its event returns', () => {
  const { hidden, happened } = appOn('win32', working);
  hidden.emit('session-end');
  expect(happened).toEqual(['closed', 'app.quitting', 'saved']);
});

test('the command line refuses while a run works or will go on by itself, unless forced', async () => {
  const { commands, outcome } = appOn('darwin', working, runView('blog', { until: 1 }), runView('idle'));
  const call = commands.as({ via: 'cli' });
  await expect(call('app.quit', {})).rejects.toThrow('Work is under way in shop, blog.');
  await call('app.quit', { force: true });
  expect(await outcome()).toEqual(['closed', 'ended']);
});

import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import * as fs from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { isNotesPath } from '@core/run/notes/file';
import { describe, expect, test, vi } from 'vitest';
import { writeLaunchFiles } from '../../electron/agents/claude/launch-files';
import { importLayer } from '../../electron/services/profiles/transfer';
import { suggestSetup } from '../../electron/services/tasks/setup';
import { SettingsStore } from '../../electron/store/settings-store';
import { Store } from '../../electron/store/store';
import { executeUnconfined } from '../../electron/system/sandbox/execute';
import { Bench } from './support/bench';
import { pretendPlatform } from './support/platform';
import { scratchFolder } from './support/scratch';
import { site } from './workspace/support';

const spyingOn = vi.hoisted(() => (name) => async (original) => {
  const real = await original();
  return { ...real, [name]: vi.fn(real[name]) };
});
vi.mock('node:child_process', (original) => spyingOn('spawn')(original));
vi.mock('node:fs/promises', (original) => spyingOn('rename')(original));
vi.mock('node:fs', (original) => spyingOn('openSync')(original));

const busy = () => Object.assign(new Error('EBUSY'), { code: 'EBUSY' });

test("on Windows no default hotkey holds AltGr, and the user's own choice of one stands", () => {
  pretendPlatform('win32');
  const reporter = { report() {}, clear() {} };
  const settings = new SettingsStore(new Store(scratchFolder(), reporter), reporter);
  const hotkeys = Object.entries(settings.for()).filter(([key]) => key.startsWith('hotkeys.'));
  expect(hotkeys.map(([, keys]) => keys.slice(0, -1))).toEqual(Array(7).fill('Super+Alt+Shift+'));
  settings.set('hotkeys.deny', 'Ctrl+Alt+X');
  importLayer(settings, { 'hotkeys.allow': 'Ctrl+Alt+Y' });
  expect(settings.for()).toMatchObject({ 'hotkeys.deny': 'Control+Alt+X', 'hotkeys.allow': 'Control+Alt+Y' });
  expect(Object.keys(settings.stored.all)).toHaveLength(2);
});

test.each([
  ['win32', '{"url":"http://127.0.0.1:1","token":"b"}'],
  ['darwin', '{"socket":"s","token":"b"}'],
])('on %s the bridge is given %s', (platform, link) => {
  pretendPlatform(platform);
  const [bench, folder] = [Bench.started(), scratchFolder()];
  const host = { listener: { url: 'http://127.0.0.1:1', socket: 's' }, tools: [] };
  const run = { settings: bench.settings, state: bench.run };
  const place = { host, run, folder, cwd: folder, env: { CLAUDE_CONFIG_DIR: folder } };
  writeLaunchFiles(place, { hooks: 'a', bridge: 'b' }, {}, {});
  expect(fs.readFileSync(join(folder, 'bridge/hooks/link.js'), 'utf8')).toContain(link);
});

test('the notes file is known in any case on Windows alone', () => {
  expect(isNotesPath('c:/code/shop/notes.md', { notes: { path: 'C:\\Code\\shop\\NOTES.md' } })).toBe(true);
  expect(isNotesPath('/code/notes.md', { notes: { path: '/code/NOTES.md' } })).toBe(false);
});

test("on Windows a task's set-up is written for cmd.exe, and reaches it as written, with no console", async () => {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'poetry.lock'), '');
  pretendPlatform('win32');
  const child = Object.assign(new EventEmitter(), { stdout: new PassThrough(), stderr: new PassThrough() });
  spawn.mockReturnValueOnce(child);
  const running = executeUnconfined(suggestSetup(folder), folder, { env: {}, timeout: 1000 });
  child.emit('close', 0);
  await running;
  const [file, args, options] = spawn.mock.lastCall;
  expect([file, ...args].join(' ')).toBe(
    'cmd.exe /d /s /c "set "POETRY_VIRTUALENVS_IN_PROJECT=true" && poetry install"',
  );
  expect(options).toMatchObject({ windowsVerbatimArguments: true, windowsHide: true });
  expect(options.detached).toBeUndefined();
});

describe.skipIf(process.platform === 'win32')('a checkpoint', () => {
  test('on Windows names a locked file and a junction as gaps, and holds the rest', async () => {
    const { at, take, workspace } = site({ files: { 'src/a.txt': 'a', 'index.db': 'open elsewhere' } });
    fs.symlinkSync(at('src'), at('junction'));
    pretendPlatform('win32');
    const open = fs.openSync.getMockImplementation();
    fs.openSync.mockImplementation((path, ...rest) => {
      if (path === at('index.db')) throw busy();
      return open(path, ...rest);
    });
    const checkpoint = await take();
    expect(await workspace.gaps(checkpoint)).toEqual([
      { path: 'index.db', why: 'unreadable' },
      { path: 'junction', why: 'special' },
    ]);
    expect(String(await workspace.query(['ls-tree', '-r', '--name-only', checkpoint.tree]))).toBe('src/a.txt\n');
  });

  test('on Windows is restored, CRLF and all, past a scanner that holds the file for a moment', async () => {
    const { write, read, take, restore } = site({ files: { 'a.txt': 'one\r\n', '.gitattributes': '* text=auto\n' } });
    pretendPlatform('win32');
    const checkpoint = await take();
    write({ 'a.txt': 'changed\n' });
    rename.mockRejectedValueOnce(busy());
    expect(await restore(checkpoint)).toMatchObject({ write: ['a.txt'], left: [] });
    expect(read('a.txt')).toBe('one\r\n');
  });

  test('has git leave names in the Unicode form that the disk gives, whatever git chose for macOS', async () => {
    const { take, workspace } = site();
    await take();
    expect(String(await workspace.query(['config', 'core.precomposeUnicode']))).toBe('false\n');
  });
});

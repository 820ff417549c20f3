import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { addDesktopCommands } from '../../../electron/desktop/commands';
import { settleIn } from '../../../electron/desktop/settle-in';
import { setStartAtLogin } from '../../../electron/desktop/start-at-login';
import { CommandTable } from '../../../electron/host/command-table';
import { pretendPlatform } from '../support/platform';
import { scratchFolder } from '../support/scratch';
import { app, dialog } from './fake-electron';

vi.mock('electron', () => import('./fake-electron'));

afterEach(() => {
  vi.clearAllMocks();
  vi.unstubAllEnvs();
  app.isPackaged = true;
});

const host = { world: { state: {} }, log: console };

test("on Windows an unpackaged app takes neither the installed one's name nor its id, and none holds a project", () => {
  pretendPlatform('win32');
  const chdir = vi.spyOn(process, 'chdir').mockReturnValue();
  settleIn(host);
  expect(app.setName).not.toHaveBeenCalled();
  expect(chdir).toHaveBeenCalledWith(homedir());
  app.isPackaged = false;
  settleIn(host);
  expect(app.setName).toHaveBeenCalledWith('Sentinel (unpackaged)');
  expect(app.setAppUserModelId.mock.calls).toEqual([['app.sentinel.desktop'], ['app.sentinel.unpackaged']]);
});

test.skipIf(process.platform === 'win32')(
  "only Wayland gets a desktop entry, which gives way to an installed one and never replaces the user's",
  () => {
    pretendPlatform('linux');
    const [own, shared] = [scratchFolder(), scratchFolder()];
    const [file, installed] = [own, shared].map((folder) => join(folder, 'applications', 'app.sentinel.desktop'));
    const variables = { XDG_DATA_HOME: own, XDG_DATA_DIRS: shared, XDG_SESSION_TYPE: 'x11', APPIMAGE: '/opt/Sentinel' };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    settleIn(host);
    expect(existsSync(file)).toBe(false);

    vi.stubEnv('XDG_SESSION_TYPE', 'wayland');
    settleIn(host);
    expect(readFileSync(file, 'utf8')).toContain('Exec="/opt/Sentinel"\n');

    mkdirSync(dirname(installed));
    writeFileSync(installed, '');
    settleIn(host);
    expect(existsSync(file)).toBe(false);

    writeFileSync(file, 'mine');
    settleIn(host);
    expect(readFileSync(file, 'utf8')).toBe('mine');
  },
);

test('unpackaged, macOS refuses to start at login, and Windows is given the bare path of the app', async () => {
  app.isPackaged = false;
  await expect(setStartAtLogin(true, 'darwin')).rejects.toThrow('only the packaged app');
  await setStartAtLogin(false, 'darwin');
  await setStartAtLogin(true, 'win32');
  expect(app.setLoginItemSettings.mock.calls).toEqual([[{ openAtLogin: true, args: ['/Sentinel', '--background'] }]]);
});

test.each([
  [['/code/shop'], '/code'],
  [[], homedir()],
])('with the recent projects %j the folder picker opens in %s', async (recentProjects, defaultPath) => {
  pretendPlatform('darwin');
  const commands = new CommandTable(console);
  const world = { state: { recentProjects }, set() {} };
  addDesktopCommands({ commands, world, store: { document: () => ({ value: {} }) } }, {}, {});
  await commands.call('folder.pick', {});
  expect(dialog.showOpenDialog).toHaveBeenCalledWith(expect.objectContaining({ defaultPath }));
});

test.each([
  ['device.audio-input', 'NSMicrophoneUsageDescription'],
  ['automation.apple-events', 'NSAppleEventsUsageDescription'],
])('the macOS package has the entitlement %s, and the %s without which asking fails', (entitlement, usage) => {
  const entitlements = readFileSync('assets/packaging/entitlements.plist', 'utf8').replaceAll(/\s/g, '');
  expect(entitlements).toContain(`<key>com.apple.security.${entitlement}</key><true/>`);
  expect(readFileSync('electron-builder.yml', 'utf8')).toMatch(new RegExp(`^ {4}${usage}: \\w`, 'm'));
});

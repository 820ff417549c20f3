import { execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Listener, modChannel } from '../../../electron/host/listener';
import { readBatteries } from '../../../electron/system/battery';
import { Git } from '../../../electron/system/git';
import { machineSampler } from '../../../electron/system/sampler';
import { printCache } from '../../../electron/system/sandbox/package-managers';
import { decodeText, mayBeJunction, outlastingLocks } from '../../../electron/system/windows-files';
import { pretendPlatform } from '../support/platform';
import { scratchFolder } from '../support/scratch';

const mem = vi.hoisted(() => vi.fn());
vi.mock('systeminformation/mem', () => ({ mem }));
afterEach(() => vi.unstubAllEnvs());

const failure = (code) => Object.assign(new Error(code), { code });

describe('on Windows', () => {
  test('memory is read without PowerShell', async () => {
    pretendPlatform('win32');
    expect(await machineSampler()(false)).toMatchObject({ totalBytes: totalmem(), swapBytes: undefined });
    expect(mem).not.toHaveBeenCalled();
  });

  test('the battery is asked for only while it is shown', async () => {
    pretendPlatform('win32');
    const run = vi.fn(async () => '57|1\r\n100|2\r\n');
    const battery = () => readBatteries({ platform: 'win32', run });
    const read = machineSampler({ cpu: async () => ({}), memory: async () => ({}), battery });
    await read(false);
    expect(run).not.toHaveBeenCalled();
    expect((await read(true)).battery).toEqual({ percent: 57, pluggedIn: false });
    expect((await battery())[1]).toEqual({ percent: 100, acConnected: true });
  });

  test('a lock is waited out, and no other failure', async () => {
    pretendPlatform('win32');
    const step = vi.fn().mockRejectedValueOnce(failure('EBUSY')).mockRejectedValueOnce(failure('EPERM'));
    expect(await outlastingLocks(step.mockResolvedValue('done'))).toBe('done');
    await expect(outlastingLocks(step.mockRejectedValueOnce(failure('ENOENT')))).rejects.toThrow('ENOENT');
  });

  test('text is read as PowerShell writes it, and a mod is sent to loopback', () => {
    pretendPlatform('win32');
    for (const encoding of ['utf16le', 'utf8']) expect(decodeText(Buffer.from('\uFEFF# 夜', encoding))).toBe('# 夜');
    expect(modChannel()).toBe('loopback');
  });
});

test('on Linux a failure is not tried again, a link is a link, and a mod has the socket', async () => {
  pretendPlatform('linux');
  await expect(outlastingLocks(vi.fn().mockRejectedValueOnce(failure('EPERM')))).rejects.toThrow('EPERM');
  expect(mayBeJunction(scratchFolder())).toBe(false);
  expect(modChannel()).toBe('socket');
});

describe.skipIf(process.platform === 'win32')('with POSIX files', () => {
  test("git is the one on the login shell's PATH, and is told of long paths on Windows alone", async () => {
    const folder = scratchFolder();
    fs.writeFileSync(join(folder, 'git'), '#!/bin/sh\necho "$PATH $*"\n', { mode: 0o755 });
    const git = new Git(Promise.resolve({ PATH: folder }));
    pretendPlatform('darwin');
    const onMac = await git.text(folder, ['status']);
    expect([onMac.startsWith(`${folder} `), onMac.includes('longpaths')]).toEqual([true, false]);
    pretendPlatform('win32');
    expect(await git.text(folder, ['status'])).toContain('core.longpaths=true');
  });

  test.each([
    ['darwin', '/me/Library/Caches/pnpm\n'],
    ['linux', '/me/.cache/pnpm\n'],
  ])('on %s the sandbox opens the cache at %j', (platform, path) => {
    expect(execSync(printCache('pnpm', platform), { env: { HOME: '/me' }, encoding: 'utf8' })).toBe(path);
  });

  test.each([1, 80])("on macOS the socket's path is real and short, given a folder name of %i bytes", (length) => {
    const top = scratchFolder();
    const real = join(top, 'x'.repeat(length));
    fs.mkdirSync(real);
    fs.symlinkSync(real, join(top, 'l'));
    vi.stubEnv('TMPDIR', join(top, 'l'));
    pretendPlatform('darwin');
    const listener = new Listener(console);
    onTestFinished(() => listener.close());
    const folder = join(listener.socket, '..');
    expect(fs.realpathSync(folder)).toBe(folder);
    expect(Buffer.byteLength(listener.socket)).toBeLessThan(104);
  });
});

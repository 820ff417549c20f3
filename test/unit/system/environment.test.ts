import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { cleanEnvironment, loginShellEnvironment } from '../../../electron/system/environment';

it("keeps the user's configuration and drops the traces of a parent", () => {
  const kept = { PATH: '/bin', CLAUDE_CONFIG_DIR: '/c', ANTHROPIC_MODEL: 'opus', CLAUDE_CODE_DISABLE_MOUSE: '1' };
  const session = { CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1', CLAUDE_CODE_ENTRYPOINT: 'cli' };
  const parent = {
    ELECTRON_RUN_AS_NODE: '1',
    SENTINEL_LAUNCH: 'old',
    TERM_PROGRAM: 'vscode',
    TMUX: '/t',
    TERM: 'dumb',
  };
  expect(cleanEnvironment({ ...kept, ...session, ...parent, UNSET: undefined })).toStrictEqual({
    ...kept,
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
  });
});

describe.skipIf(process.platform === 'win32')("the login shell's environment", () => {
  function userWith(profile) {
    const HOME = mkdtempSync(join(tmpdir(), 'home '));
    onTestFinished(() => rmSync(HOME, { recursive: true }));
    writeFileSync(join(HOME, '.profile'), profile);
    return { HOME, SHELL: '/bin/sh', PATH: '/usr/bin:/bin' };
  }

  it('has what the profile exports, whatever else it prints', async () => {
    const env = await loginShellEnvironment({ env: userWith(`echo Hello=there\nexport NOTE='日本=a\nb'`) });
    expect(env.NOTE).toBe('日本=a\nb');
    expect(Object.keys(env).join()).not.toContain('Hello');
  });

  it.each([
    ['hangs', 'sleep 600', 300, 'did not start'],
    ['exits', 'exit 1', 30_000, 'ended without'],
  ])("is the app's own when the profile %s", async (_case, profile, timeoutMs, reason) => {
    const env = userWith(profile);
    const onFallback = vi.fn();
    expect(await loginShellEnvironment({ env, timeoutMs, onFallback })).toEqual(env);
    expect(onFallback).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(reason));
  });

  it('is not asked for on Windows', async () => {
    const env = userWith('export NOTE=1');
    expect(await loginShellEnvironment({ env, platform: 'win32' })).toEqual(env);
  });
});

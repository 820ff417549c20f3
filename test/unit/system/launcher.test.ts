import { join } from 'node:path';
import { second } from '@core/format';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Launcher } from '../../../electron/system/launcher';

const script = join(import.meta.dirname, '../../../electron/launcher.ts');
const shell = (line, fields) => ({
  file: '/bin/sh',
  args: ['-c', line],
  cwd: '/',
  env: { PATH: '/usr/bin:/bin' },
  timeout: 60 * second,
  maxOutputBytes: 1000,
  ...fields,
});
const helperOf = async (launcher) => Number((await launcher.run(shell('echo $PPID'))).output);

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  beforeEach(() => {
    vi.stubEnv('NODE_OPTIONS', '--import tsx');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  });
  afterEach(() => {
    vi.runOnlyPendingTimers();
    vi.useRealTimers().unstubAllEnvs();
  });

  it('gives each caller its own bytes, exit code, complaint or failure', async () => {
    const launcher = new Launcher(script, () => false);
    const [echoed, failed, flooded, missing] = await Promise.all([
      launcher.run(shell(String.raw`cat; printf '\0\377'`, { input: '灯台' })),
      launcher.run(shell('echo no >&2; exit 3')),
      launcher.run(shell('exec yes')),
      launcher.run(shell('', { file: '/nowhere' })).catch(String),
    ]);
    expect(echoed.output).toEqual(Buffer.concat([Buffer.from('灯台'), Buffer.from([0, 255])]));
    expect(failed).toMatchObject({ code: 3, complaint: 'no\n', wasCutOff: false });
    expect(flooded.wasCutOff).toBe(true);
    expect(missing).toContain('ENOENT');
  });

  it('fails what was under way when its process is killed, and starts another', async () => {
    const launcher = new Launcher(script, () => false);
    const first = await helperOf(launcher);
    const underWay = launcher.run(shell('sleep 2'));
    process.kill(first, 'SIGKILL');
    await expect(underWay).rejects.toThrow();
    expect(await helperOf(launcher)).not.toBe(first);
  });

  it('keeps its process only while it is needed', async () => {
    let isNeeded = true;
    const launcher = new Launcher(script, () => isNeeded);
    const first = await helperOf(launcher);
    vi.advanceTimersByTime(60 * second);
    expect(await helperOf(launcher)).toBe(first);
    isNeeded = false;
    vi.advanceTimersByTime(60 * second);
    expect(await helperOf(launcher)).not.toBe(first);
  });
});

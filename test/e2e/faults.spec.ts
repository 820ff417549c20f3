import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchCommand } from '../../scripts/lib/electron.mjs';
import { expect, held, Sentinel, sentinelBin, test, wholeText } from '../support';

test.skip(spawnSync('unshare', ['--mount', 'true']).status !== 0, 'It takes root to mount a small disk.');

/** Puts the store on a small disk that only the commands which start with `enter` can see. */
async function smallDisk({ sentinelHome, dir }) {
  mkdirSync(sentinelHome);
  const script = 'mount -t tmpfs -o size=24m,mode=700 store "$0" && echo && exec cat';
  const holder = spawn('unshare', ['--mount', 'sh', '-c', script, sentinelHome], { cwd: dir });
  await once(holder.stdout, 'data');
  const enter = ['nsenter', `--target=${holder.pid}`, '--mount', `--wd=${dir}`];
  return {
    enter,
    run: (...command) => execFileSync(enter[0], [...enter.slice(1), ...command]),
    path: (...parts) => join(`/proc/${holder.pid}/root`, sentinelHome, ...parts),
  };
}

test('a disk that is really full, or read-only, says so and loses nothing', async ({ sandbox, model, desktop }) => {
  const disk = await smallDisk(sandbox);
  const sentinel = new Sentinel(sandbox, [...disk.enter, process.execPath, sentinelBin]);
  const refused = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
  const answer = held('The base is laid.');
  model.reply(answer);
  const id = await sentinel.open({ prompt: 'Build the lighthouse' });
  await answer.requested();
  await sentinel.output('queue', 'KEPT-1', '--run', id);
  const stored = (name) => readFileSync(disk.path('runs', id, name), 'utf8');

  await test.step('what half fits is refused, and the file stays whole', async () => {
    expect(() => writeFileSync(disk.path('filler'), Buffer.alloc(2 ** 25))).toThrow('ENOSPC');
    truncateSync(disk.path('filler'), readFileSync(disk.path('filler')).length - 32_768);
    expect(await sentinel.cli('queue', `LOST-1 ${'x'.repeat(60_000)}`, '--run', id)).toMatchObject(
      refused('the disk is full'),
    );
    expect(JSON.parse(stored('run.json')).run.queue.items).toMatchObject([{ text: 'KEPT-1' }]);
  });

  await test.step('with no room at all the run goes on, and is saved once there is some', async () => {
    expect(() => writeFileSync(disk.path('filler-2'), Buffer.alloc(2 ** 25))).toThrow('ENOSPC');
    expect(await sentinel.cli('config', 'set', 'away', 'on')).toMatchObject(refused('the disk is full'));
    answer.release();
    await model.waitFor('KEPT-1');
    expect(await sentinel.cli('doctor')).toMatchObject(refused('goes on unsaved'));
    await desktop.notification('the disk is full');
    rmSync(disk.path('filler'));
    await sentinel.output('queue', 'KEPT-2', '--run', id);
    await model.waitFor('KEPT-2');
    const entries = stored('journal.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(entries.filter(({ kind, excerpt }) => kind === 'message' && excerpt.includes('KEPT-1'))).toHaveLength(1);
  });

  await test.step('a store that turns read-only refuses new work', async () => {
    const runs = join(sandbox.sentinelHome, 'runs');
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
    disk.run('mount', '--bind', '-o', 'ro', runs, runs);
    expect(await sentinel.cli('queue', 'LOST-2', '--run', id)).toMatchObject(refused('read-only'));
    disk.run('umount', runs);
  });

  await test.step('a cut-off control file is written again', async () => {
    truncateSync(disk.path('control.json'), 20);
    await sentinel.output('queue', 'KEPT-3', '--run', id);
    expect(wholeText(await model.waitFor('KEPT-3')).match(/(KEPT|LOST)-\d/g)).toEqual(['KEPT-1', 'KEPT-2', 'KEPT-3']);
  });

  await test.step('on a read-only store the app says why it does not start', async () => {
    await sentinel.output('quit', '--force');
    await expect.poll(() => sandbox.processes()).toHaveLength(1);
    disk.run('mount', '-o', 'remount,bind,ro', sandbox.sentinelHome);
    const [program, ...args] = [...disk.enter, ...launchCommand()];
    const app = spawn(program, args, { env: sandbox.env, stdio: ['ignore', 'ignore', 'pipe'] });
    const exited = once(app, 'exit');
    let said = '';
    app.stderr.on('data', (chunk) => (said += chunk));
    await expect.poll(() => said).toContain(`Could not write to ${sandbox.sentinelHome}: it is read-only`);
    await expect.poll(() => desktop.focusedTitle()).toMatch(/Error|Sentinel could not start/);
    await desktop.press('Escape');
    expect(await exited).toEqual([1, null]);
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Sandbox } from '../support';
import { sentinelBin } from '../support/sandbox';
import { startSshd } from '../support/sshd';
import { openIdleRuns } from './footprint';
import { pssMegabytes } from './processes';
import { alternate, closeWindows, drawn, launchBare, row, standIn, withRig } from './rig';
import { echoes } from './terminal';

const settleMs = 20_000;

const echo = () =>
  withRig(async ({ model, sandbox, sentinel }) => {
    const there = new Sandbox(model.url);
    const project = there.project();
    // Adding a host asks the client whether it is signed in, which the stand-in answers by ending.
    there.env.SENTINEL_CLAUDE = there.write('client', `#!/bin/sh\n[ "$1" = auth ] || exec ${standIn} "$@"\n`);
    chmodSync(there.env.SENTINEL_CLAUDE, 0o700);
    const sshd = await startSshd(sandbox, there);
    try {
      await sentinel.launch({ args: ['--background'] });
      await sentinel.output('host', 'add', 'box', 'server');
      const ours = await sentinel.window(await sentinel.output('open', '--host', 'box', project));
      const bare = await launchBare(sandbox, [sshd.ssh, '-t', 'server', standIn]);
      const theirs = await bare.firstWindow();
      await Promise.all([drawn(ours, 'READY'), drawn(theirs, 'READY')]);
      await sleep(3000);
      const lapses = await alternate(6, [() => echoes(ours), () => echoes(theirs)]);
      await bare.close();
      return lapses;
    } finally {
      await sshd.stop();
      await there.dispose();
    }
  });

const servedMemory = () =>
  withRig(async (rig) => {
    const { env, dir } = rig.sandbox;
    const serve = spawn(process.execPath, [sentinelBin, 'serve'], {
      env,
      cwd: dir,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await once(serve.stdout, 'data');
    await openIdleRuns(rig);
    await sleep(settleMs);
    return pssMegabytes({ process: () => serve });
  });

const appMemory = () =>
  withRig(async (rig) => {
    const app = await rig.sentinel.launch({ args: ['--background'] });
    await openIdleRuns(rig);
    await closeWindows(app);
    await sleep(settleMs);
    return pssMegabytes(app);
  });

export const hosts = async () => [
  row('Key to echo on a host; plain `ssh` in the bare terminal', 'ms', ...(await echo()), { atMost: 1.5 }),
  row('Memory of `serve` with six idle runs; the app, windows closed', 'MB', await servedMemory(), await appMemory(), {
    atMost: 0.5,
  }),
];

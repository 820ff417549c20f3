// What `ssh` runs on a host. `enrol KEY` checks the machine and makes a desktop known; `attach` joins its link to
// `sentinel serve`, which it starts if need be.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { connect } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { second } from '@core/format';
import { phrase, Refusal, verbatim } from '@core/phrase';
import { findApp } from '../cli/connection';
import { linkSocket, send } from '../remote/protocol';
import type { Control } from '../store/control-file';
import { ownerOnlyFolder, sentinelHome } from '../store/home';

const startsWithin = 40 * second;
const lookEveryMs = 50;
const home = sentinelHome();

async function startDetached(): Promise<Control> {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'cli.js'), 'serve'], {
    cwd: homedir(),
    // With a TERM it would take this bare environment for the user's own.
    env: { ...process.env, TERM: undefined },
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let complaint = '';
  let hasEnded = false;
  child.stderr.on('data', (chunk) => (complaint += chunk));
  child.on('close', () => (hasEnded = true)).unref();
  for (const deadline = Date.now() + startsWithin; Date.now() < deadline; await sleep(lookEveryMs)) {
    const isLastLook = hasEnded;
    const control = await findApp(home);
    if (control) return control;
    if (isLastLook) break;
  }
  throw new Refusal(phrase('Sentinel could not start there. {{cause}}', { cause: complaint.trim().slice(-500) }));
}

async function attach(): Promise<void> {
  const control = (await findApp(home)) ?? (await startDetached());
  const socket = connect(linkSocket(control.socket));
  await once(socket, 'connect').catch(() => {
    throw new Refusal(phrase('The Sentinel app is open there, and a store has only one host. Quit it there.'));
  });
  process.stdin.pipe(socket).pipe(process.stdout);
  await once(socket, 'close');
}

try {
  const [verb, publicKey = ''] = process.argv.slice(2);
  mkdirSync(home, ownerOnlyFolder);
  if (verb === 'attach') await attach();
  else await (await import('./enrol')).enrol(home, Buffer.from(publicKey, 'hex').toString());
} catch (error) {
  send(process.stdout, { type: 'failed', reason: error instanceof Refusal ? error.reason : verbatim(String(error)) });
}
process.stdout.write('', () => process.exit());

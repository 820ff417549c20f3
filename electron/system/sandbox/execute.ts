import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '../environment';
import { shellWord } from '../paths';
import { inBubblewrap, proxyPort } from './bubblewrap';
import { startProxy } from './proxy';
import { inSeatbelt } from './seatbelt';
import { gitSetup, networkSetup } from './shell-setup';
import type { Confinement } from './types';

export interface ExecuteOptions {
  env: Env;
  /** In milliseconds. */
  timeout: number;
  signal?: AbortSignal;
}

export interface Execution {
  /** Absent if it was ended. */
  code?: number;
  /** The end of what it wrote to either stream. */
  output: string;
  timedOut: boolean;
}

const maxOutputLength = 200_000;
const credentialFolders = ['.ssh', '.aws', '.gnupg', '.kube', '.azure', '.config/gcloud', '.config/gh'];

/** The user's shell where it is one that the agent would use too. */
export const shellOf = (env: Env): string => (env.SHELL && /\/(bash|zsh)$/.test(env.SHELL) ? env.SHELL : 'bash');

function proxyVariables(port: number): Env {
  const url = `http://sentinel:sentinel@127.0.0.1:${port}`;
  const names = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
  const direct = 'localhost,127.0.0.1,::1';
  return { ...Object.fromEntries(names.map((name) => [name, url])), NO_PROXY: direct, no_proxy: direct };
}

/** Ends a process group if the app dies, however that comes about: its pipe then closes. */
function tieToApp(group: number): ChildProcess {
  const script = 'read -r _; kill -s KILL -- "-$0"';
  return spawn('/bin/sh', ['-c', script, String(group)], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
}

async function watch([file = '', ...args]: string[], cwd: string, options: ExecuteOptions): Promise<Execution> {
  // On Windows a detached command gets a console window, and cmd.exe does not read Node's quoting.
  const manner =
    process.platform === 'win32' ? { windowsHide: true, windowsVerbatimArguments: true } : { detached: true };
  const child = spawn(file, args, { cwd, env: options.env, ...manner, stdio: ['ignore', 'pipe', 'pipe'] });
  const tie = child.pid && process.platform !== 'win32' ? tieToApp(child.pid) : undefined;
  tie?.once('error', endGroup);
  let output = '';
  let timedOut = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-maxOutputLength)));
  }
  function endGroup(): void {
    try {
      if (!child.pid) return;
      if (process.platform !== 'win32') process.kill(-child.pid, 'SIGKILL');
      else if (child.exitCode === null) execFile('taskkill', ['/pid', String(child.pid), '/t', '/f'], () => {});
    } catch {
      // Nothing of it is left.
    }
  }
  const timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, options.timeout);
  child.once('exit', endGroup);
  options.signal?.addEventListener('abort', endGroup);
  if (options.signal?.aborted) endGroup();
  try {
    const [code] = (await once(child, 'close')) as [number | null];
    return { code: code ?? undefined, output, timedOut };
  } finally {
    clearTimeout(timer);
    tie?.kill();
    options.signal?.removeEventListener('abort', endGroup);
  }
}

/** For where the agent's own commands have no walls either. */
export function executeUnconfined(command: string, folder: string, options: ExecuteOptions): Promise<Execution> {
  if (process.platform === 'win32') return watch(['cmd.exe', '/d', '/s', '/c', `"${command}"`], folder, options);
  return watch([shellOf(options.env), '-c', command], folder, options);
}

/** Runs a shell command within the walls. Whatever it starts ends with it. Rejects where there is no sandbox. */
export async function execute(command: string, given: Confinement, options: ExecuteOptions): Promise<Execution> {
  const isLinux = process.platform === 'linux';
  // Short, because a socket's path is limited to about 100 bytes.
  const scratch = realpathSync(mkdtempSync('/tmp/sentinel-run-'));
  const temp = join(scratch, 'tmp');
  const credentials = credentialFolders.map((name) => join(options.env.HOME ?? homedir(), name));
  const hidden = [...given.hidden, ...credentials].flatMap(realPathIfAny);
  const walls = { ...given, hidden, shared: [...given.shared, temp] };
  let proxy: Server | undefined;
  try {
    mkdirSync(temp);
    const socket = walls.hosts.length > 0 ? join(scratch, 'proxy') : undefined;
    if (socket)
      proxy = await startProxy(walls.hosts, isLinux ? { path: socket } : { host: '127.0.0.1', port: 0 }, options.env);
    const network = proxy && proxyVariables(isLinux ? proxyPort : (proxy.address() as AddressInfo).port);
    const env = { ...options.env, ...network, TMPDIR: temp, SANDBOX_RUNTIME: '1' };
    const setup = walls.looksOnly ? [] : [networkSetup(walls.hosts), gitSetup(walls.folder)];
    const shell = [shellOf(env), '-c', `${setup.join('\n')}\neval ${shellWord(command)}`];
    const confined = isLinux ? inBubblewrap(shell, walls, scratch, socket) : inSeatbelt(shell, walls);
    return await watch(confined, walls.folder, { ...options, env });
  } finally {
    proxy?.close().closeAllConnections();
    rmSync(scratch, { recursive: true, force: true });
  }
}

function realPathIfAny(path: string): string[] {
  try {
    return [realpathSync(path)];
  } catch {
    return [];
  }
}

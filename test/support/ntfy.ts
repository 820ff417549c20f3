import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { ntfyProgram } from '../../scripts/lib/ntfy.mjs';
import { until } from './until';

export interface NtfyButton {
  action: string;
  label: string;
  url: string;
  method: string;
  headers?: Record<string, string>;
  body: string;
}

export interface NtfyMessage {
  event: string;
  sequence_id: string;
  title?: string;
  message?: string;
  actions?: NtfyButton[];
}

export const ntfyToken = 'tk_onlyforthetestserver000000001';
/** Shaped as bcrypt, and the hash of no known password: the user signs in by token. */
const passwordHash = `$2a$10$${'a'.repeat(53)}`;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The real ntfy server on loopback, closed to all but `ntfyToken`, and a phone's view of it. */
export class NtfyServer {
  #process?: ChildProcess;

  private constructor(
    readonly folder: string,
    readonly url: string,
  ) {}

  static async start(folder: string) {
    const server = new NtfyServer(folder, `http://127.0.0.1:${await freePort()}`);
    const config = {
      'listen-http': new URL(server.url).host,
      'cache-file': 'cache.db',
      'auth-file': 'auth.db',
      'auth-default-access': 'deny-all',
      'auth-users': [`owner:${passwordHash}:admin`],
      'auth-tokens': [`owner:${ntfyToken}`],
      // The test's own polling shares the app's address.
      'visitor-request-limit-burst': 100_000,
    };
    mkdirSync(folder);
    writeFileSync(join(folder, 'server.yml'), JSON.stringify(config));
    await server.resume();
    return server;
  }

  async resume() {
    const options = { cwd: this.folder, env: { HOME: this.folder }, stdio: 'ignore' } as const;
    this.#process = spawn(ntfyProgram, ['serve', '--config', 'server.yml'], options);
    await until(() => fetch(`${this.url}/v1/health`).catch(() => undefined), 'ntfy to listen');
  }

  async stop() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  /** All that the topic has carried, oldest first. */
  async read(topicUrl: string): Promise<NtfyMessage[]> {
    const response = await fetch(`${topicUrl}/json?poll=1`, { headers: { Authorization: `Bearer ${ntfyToken}` } });
    const lines = (await response.text()).split('\n').filter(Boolean);
    return lines.map((line) => JSON.parse(line));
  }

  /** Makes a button's request, as the phone does. */
  async tap({ url, method, headers, body }: NtfyButton) {
    if (!url.startsWith(`${this.url}/`)) throw new Error('The button leads away from this server');
    const response = await fetch(url, { method, headers, body });
    if (!response.ok) throw new Error(`The tap got ${await response.text()}`);
  }
}

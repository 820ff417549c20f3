import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import type { Sandbox } from './sandbox';
import { until } from './until';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const lines = (...parts: string[]) => `${parts.join('\n')}\n`;

function script(sandbox: Sandbox, path: string, ...body: string[]) {
  const file = sandbox.write(path, lines('#!/bin/sh', ...body));
  chmodSync(file, 0o700);
  return file;
}

/**
 * A real sshd on loopback that logs in to the sandbox `there`, and an `ssh` for the sandbox `here` that knows it as
 * `server`; as `stranger`, whose host key is not known; as `impostor`, whose key has changed; as `locked`, which
 * wants a password; and as `inner` and `hidden`, by a jump through a known and an unknown host.
 * Neither side reads anything of this machine's own.
 */
export async function startSshd(here: Sandbox, there: Sandbox) {
  const port = await freePort();
  const newKey = (name: string) => {
    const file = join(there.dir, name);
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', file], { env: there.env });
    return { file, public: readFileSync(`${file}.pub`, 'utf8').trim() };
  };
  const [hostKey, userKey, otherKey] = [newKey('host-key'), newKey('user-key'), newKey('other-key')];

  for (const name of ['DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS', 'TERM']) delete there.env[name];
  rmSync(join(there.bin, 'sentinel'));
  there.write('home/.profile', lines('echo Welcome to the server', `export PATH=${there.env.PATH}`));
  const variables = Object.entries({ ...there.env, PATH: '/usr/bin:/bin' }).map((pair) => pair.join('='));
  const login = script(
    there,
    'login',
    `cd ${there.home}; printf 'You have mail, and no line break'`,
    `exec env -i ${quote(variables)} /bin/sh -c "$SSH_ORIGINAL_COMMAND"`,
  );
  const serverConfig = lines(
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${hostKey.file}`,
    `AuthorizedKeysFile ${userKey.file}.pub`,
    `SetEnv HOME=${there.home}`,
    `ForceCommand ${login}`,
    'PidFile none',
    'StrictModes no',
    'UsePAM no',
    'PermitUserRC no',
  );

  const knownHosts = here.write('known-hosts', lines(`server ${hostKey.public}`, `impostor ${otherKey.public}`));
  const clientConfig = here.write(
    'ssh-config',
    lines(
      'Host inner',
      'ProxyJump server',
      'HostKeyAlias server',
      'Host hidden',
      'ProxyJump unasked',
      'HostKeyAlias server',
      'Host unasked',
      'HostKeyAlias stranger',
      'StrictHostKeyChecking ask',
      'Host locked',
      'PubkeyAuthentication no',
      'HostKeyAlias server',
      ...['server', 'stranger', 'impostor'].flatMap((name) => [`Host ${name}`, `HostKeyAlias ${name}`]),
      'Host *',
      'HostName 127.0.0.1',
      `Port ${port}`,
      'StrictHostKeyChecking accept-new',
      `IdentityFile ${userKey.file}`,
      'IdentitiesOnly yes',
      'IdentityAgent none',
      `UserKnownHostsFile ${knownHosts}`,
      'GlobalKnownHostsFile /dev/null',
    ),
  );
  const pidFile = join(here.dir, 'ssh.pid');
  const ssh = script(here, 'bin/ssh', `echo $$ >${pidFile}`, `exec /usr/bin/ssh -F ${clientConfig} "$@"`);

  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
  const args = ['-D', '-e', '-f', there.write('sshd-config', serverConfig)];
  let stop = async () => {};

  async function start() {
    const server = spawn('/usr/sbin/sshd', args, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
    const exited = once(server, 'exit');
    let log = '';
    server.stderr.on('data', (chunk) => (log += chunk));
    stop = async () => {
      server.kill();
      await exited;
    };
    await until(() => log.includes('Server listening'), 'sshd to listen');
  }

  const signalLink = (signal: NodeJS.Signals) => process.kill(Number(readFileSync(pidFile, 'utf8')), signal);

  await start();
  return {
    ssh,
    knownHosts,
    start,
    /** Refuses new connections. */
    stop: () => stop(),
    /** Has the latest `ssh` carry nothing more, as when the network is gone. */
    stallLink: () => signalLink('SIGSTOP'),
    /** Ends the latest `ssh` without warning. */
    killLink: () => signalLink('SIGKILL'),
  };
}

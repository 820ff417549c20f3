import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { sshFailure } from '@core/app/hosts/ssh-failure';
import { second } from '@core/format';
import { type Phrase, phrase, verbatim } from '@core/phrase';
import type { Env } from '../system/environment';
import { marker, receive, type ToDesktop } from './protocol';

/** The user's config decides the rest. These hold whatever it says: no prompt, no new host key, nothing forwarded. */
const options = [
  'BatchMode=yes',
  'StrictHostKeyChecking=yes',
  'ConnectTimeout=15',
  'ServerAliveInterval=10',
  'ServerAliveCountMax=3',
  'ClearAllForwardings=yes',
  'RemoteCommand=none',
  // It may use a shared connection, but must not be one: ending the link would end the user's sessions.
  'ControlMaster=no',
].flatMap((option) => ['-o', option]);

const lastWordsWithin = second;

const absent = (what: string): string =>
  `{ echo "${marker}{\\"type\\":\\"absent\\",\\"what\\":\\"${what}\\"}"; exit; }`;

// Version managers set the PATH in a profile, which a command over ssh does not read.
const findNode = [
  // The csh family is a login shell only with no other flag.
  'login() { case $SHELL in *csh) echo "$1" | "$SHELL" -l;; *) "$SHELL" -i -l -c "$1" </dev/null;; esac; }',
  'found=$(login "printf its-path=; printenv PATH" 2>/dev/null | sed -n "s/.*its-path=//p" | tail -n 1)',
  'node=$(PATH=$found; command -v node)',
  '[ -x "$node" ] || node=$(command -v node)',
  `[ -x "$node" ] || ${absent('node')}`,
];

const installs = '$HOME/.local/share/sentinel';

/** The login shell may be any, so it gets one quoted line for `sh`, and words that need no quoting. */
function commandLine(script: string[], words: string[]): string {
  if (!words.every((word) => /^[\w.+-]+$/.test(word))) throw new Error(`Not plain words: ${words.join(' ')}`);
  return `sh -c '${[...findNode, ...script].join('; ')}' sh ${words.join(' ')}`;
}

/** Runs the program that is written to its input. */
export const nodeCommand = (): string => commandLine([`exec "$node" - "${installs}"`], []);

export const gatewayCommand = (buildId: string, ...args: string[]): string =>
  commandLine(
    [
      `gateway="${installs}/$1/out/main/gateway.js"`,
      `[ -f "$gateway" ] || ${absent('sentinel')}`,
      'shift',
      'exec "$node" "$gateway" "$@"',
    ],
    [buildId, ...args],
  );

export interface Session {
  input: Writable;
  /** Never rejects. `cause` is what to tell the user if the end was not wanted. */
  ended: Promise<{ isClean: boolean; cause: Phrase }>;
  end(cause?: Phrase): void;
}

export type Ssh = (command: string, onMessage: (message: ToDesktop) => void) => Session;

/** Runs commands at `destination` with the system's OpenSSH. */
export const sshTo =
  (destination: string, env: Env): Ssh =>
  (command, onMessage) => {
    const child = spawn('ssh', ['-T', '-a', '-x', ...options, '--', destination, command], {
      // A jump host's ssh does not inherit the options: with no terminal and no helper, it cannot prompt either.
      env: { ...env, SSH_ASKPASS_REQUIRE: 'never' },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    let printed = '';
    let settle: (end: Awaited<Session['ended']>) => void;
    const ended: Session['ended'] = new Promise((resolve) => (settle = resolve));
    function end(cause = phrase('The connection was closed.')): void {
      settle({ isClean: false, cause });
      child.stdout.destroy();
      child.kill();
    }
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (printed = (printed + chunk).slice(-4000)));
    // The exit says why.
    child.stdin.on('error', () => {});
    child.stdout.on('error', (error) => end(verbatim(error.message)));
    child.on('error', () => end(phrase('OpenSSH was not found. Install it, so that "ssh" works in a terminal.')));
    // A jump host's ssh, which may sit at a prompt that nobody sees, holds the pipe open.
    child.on('exit', () => setTimeout(() => child.stderr.destroy(), lastWordsWithin).unref());
    child.on('close', (code) => settle({ isClean: code === 0, cause: sshFailure(printed, destination) }));
    receive(child.stdout, onMessage);
    return { input: child.stdin, ended, end };
  };

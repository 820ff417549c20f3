import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, shellWord } from '../paths';
import { relay } from './shell-setup';
import { type Confinement, writableIn } from './types';

/** Where the proxy appears inside. */
export const proxyPort = 3128;

const systemCalls: Partial<Record<NodeJS.Architecture, { abi: number; socket: number }>> = {
  x64: { abi: 0xc000003e, socket: 41 },
  arm64: { abi: 0xc00000b7, socket: 198 },
};

/** A seccomp filter that refuses Unix sockets, through which Docker, tmux or the desktop would act for the command. */
function noUnixSockets(): Buffer {
  const calls = systemCalls[process.arch];
  if (!calls) throw new Error(`There is no sandbox for ${process.arch}`);
  const [load, ifEqual, ifAtLeast, give] = [0x20, 0x15, 0x35, 0x06];
  const [abiField, callField, firstArgument] = [4, 0, 16];
  const [x32Calls, ioUringSetup, unixFamily, allow, refuse] = [0x40000000, 425, 1, 0x7fff0000, 0x50001];
  // Each row is an operation, how many rows to skip if it holds and if not, and its operand.
  const rows = [
    [load, 0, 0, abiField],
    [ifEqual, 0, 7, calls.abi],
    [load, 0, 0, callField],
    [ifAtLeast, 5, 0, x32Calls],
    [ifEqual, 4, 0, ioUringSetup],
    [ifEqual, 0, 2, calls.socket],
    [load, 0, 0, firstArgument],
    [ifEqual, 1, 0, unixFamily],
    [give, 0, 0, allow],
    [give, 0, 0, refuse],
  ] as const;
  const words = rows.flatMap(([operation, yes, no, operand]) => [operation | (yes << 16) | (no << 24), operand]);
  return Buffer.from(Uint32Array.from(words).buffer);
}

function mounts(walls: Confinement): string[] {
  const { folder, looksOnly, hidden, readOnly } = walls;
  const bind = (path: string): string[] => ['--bind', path, path];
  const isHidden = (path: string): boolean => hidden.some((secret) => isWithin(path, secret));
  const writable = writableIn(walls);
  const present = hidden.filter((path) => existsSync(path));
  // The agent's settings could name hooks, which run unconfined.
  const settings = join(folder, '.claude');
  return [
    ...'--ro-bind / / --dev /dev'.split(' '),
    ...writable.filter((path) => !isHidden(path)).flatMap(bind),
    ...present.flatMap((path) => ['--tmpfs', path]),
    ...writable.filter(isHidden).flatMap(bind),
    ...(looksOnly && isHidden(folder) ? ['--ro-bind', folder, folder] : []),
    ...[...readOnly, settings, join(folder, '.mcp.json')].flatMap((path) => ['--ro-bind-try', path, path]),
    ...(looksOnly || existsSync(settings) ? [] : ['--tmpfs', settings, '--remount-ro', settings]),
  ];
}

/** Two sandboxes: the outer holds the relay to the proxy's socket, which the inner may not open itself. */
export function inBubblewrap(command: string[], walls: Confinement, scratch: string, proxySocket?: string): string[] {
  const filter = join(scratch, 'filter');
  writeFileSync(filter, noUnixSockets());
  const script = [
    ...(proxySocket ? [relay(proxyPort, shellWord(`UNIX-CONNECT:"${proxySocket}"`))] : []),
    `exec "$@" 3<${shellWord(filter)}`,
  ];
  const outer = 'bwrap --die-with-parent --unshare-net --unshare-pid --dev-bind / / --proc /proc /bin/sh -c';
  const inner = 'bwrap --new-session --unshare-user --unshare-ipc --cap-drop ALL --seccomp 3';
  const start = ['--chdir', walls.folder, '--', ...command];
  return [...outer.split(' '), script.join('\n'), 'sh', ...inner.split(' '), ...mounts(walls), ...start];
}

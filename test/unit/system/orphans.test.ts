import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { endProcessesOf, sweepLaunch } from '../../../electron/system/orphans';
import { listProcesses } from '../../../electron/system/process-tree';

const OWN_PID = 10;
const MARKED = 'SENTINEL_LAUNCH=one';

/** A machine that prints its processes as macOS or Windows does. */
function machine(platform, table) {
  const killed = [];
  const line = (flags, { pid, parent, started = pid, command = 'node', env = '', group = pid, state = 'S' }) => {
    if (flags.at(-1).includes('pgid')) return `  ${pid} ${group} ${state} ${command}`;
    if (platform === 'win32') return `${pid}|${parent}|${started}|15000000|2048|my app.exe\r`;
    if (flags.at(-1) === 'pid=,command=') return `  ${pid} ${command} ${flags[0].includes('E') ? env : ''}`;
    return `  ${pid} ${parent} S     2   0:01.50 Mon Jan  5 09:00:00 2026     /Applications/my app.exe`;
  };
  const alive = () => table.filter(({ pid }) => !killed.includes(pid));
  const run = async (_file, flags) => alive().reduce((listing, entry) => `${listing}${line(flags, entry)}\n`, '');
  return { platform, ownPid: OWN_PID, killed, run, kill: (pid) => killed.push(pid) };
}

it.each(['darwin', 'win32'])('reads the process list of %s', async (platform) => {
  expect(await listProcesses(machine(platform, [{ pid: 20, parent: 1 }]))).toEqual([
    { pid: 20, parentPid: 1, name: 'my app.exe', started: expect.any(Number), cpuSeconds: 1.5, memoryBytes: 2048 },
  ]);
});

it('on macOS ends only what the marker proves to be ours', async () => {
  const mac = machine('darwin', [
    { pid: 20, parent: 1, env: `A=b ${MARKED}` },
    { pid: 21, parent: 20 },
    { pid: 30, parent: 1, env: `${MARKED}-more` },
    { pid: 31, parent: 1, command: `grep ${MARKED}` },
    { pid: 32, parent: 1 },
  ]);
  expect(await endProcessesOf('one', 32, mac)).toBe(2);
  expect(mac.killed).toEqual([20, 21]);
});

it('spares detached jobs for a run that goes on, and names all', async () => {
  const table = [
    { pid: 21, parent: 1, group: 20, command: 'node mcp-server.js' },
    { pid: 30, parent: 1, state: 'Ss', command: "/bin/zsh -c source /u/.claude/shell-snapshots/s.sh && eval 'make'" },
    { pid: 31, parent: 30, group: 30, command: 'make' },
    { pid: 32, parent: 31, command: 'timeout 60 cc' },
    { pid: 40, parent: 30, state: 'Ss', command: 'bash -c ./train.sh' },
    { pid: 41, parent: 40, group: 40, command: 'python train.py' },
    { pid: 51, parent: 1, group: 50, command: 'node server.js' },
  ].map((entry) => ({ ...entry, env: MARKED }));
  const [crashed, stopped] = [machine('darwin', table), machine('darwin', table)];
  const detached = ['bash -c ./train.sh', 'node server.js'];
  expect(await sweepLaunch('one', { clientPid: 20, sparesDetached: true }, crashed)).toEqual({
    ended: ['make'],
    spared: detached,
  });
  expect(crashed.killed).toEqual([21, 30, 31, 32]);
  expect(await sweepLaunch('one', { clientPid: 20, sparesDetached: false }, stopped)).toEqual({
    ended: ['make', ...detached],
    spared: [],
  });
});

it('spares itself and its children when it was started from inside the launch', async () => {
  const mac = machine('darwin', [
    { pid: OWN_PID, parent: 1, env: MARKED },
    { pid: 11, parent: OWN_PID, env: MARKED },
    { pid: 20, parent: 1, env: MARKED },
  ]);
  await endProcessesOf('one', undefined, mac);
  expect(mac.killed).toEqual([20]);
});

it('on Windows ends the tree of a living root, and trusts no reused id', async () => {
  const windows = machine('win32', [
    { pid: 20, parent: OWN_PID },
    { pid: 21, parent: 20 },
    { pid: 22, parent: 20, started: 5 },
    { pid: 30, parent: 1 },
  ]);
  expect(await endProcessesOf('one', 30, windows)).toBe(0);
  await endProcessesOf('one', 20, windows);
  expect(windows.killed).toEqual([20, 21]);
});

it.skipIf(process.platform === 'win32')('ends a real orphan that ignores SIGTERM, and not its neighbour', async () => {
  async function orphan(launch) {
    const stubborn = `process.on('SIGTERM', Date); console.log(process.pid); setTimeout(Date, 60000)`;
    const parent = spawn('/bin/sh', ['-c', '"$0" -e "$1" &', process.execPath, stubborn], {
      env: { SENTINEL_LAUNCH: launch },
      detached: true,
    });
    onTestFinished(() => endProcessesOf(launch));
    return Number(String(await once(parent.stdout, 'data')));
  }
  const launch = randomUUID();
  const [ours, theirs] = await Promise.all([orphan(launch), orphan(randomUUID())]);
  expect(await endProcessesOf(launch)).toBe(1);
  const left = (await listProcesses()).map(({ pid }) => pid);
  expect([left.includes(ours), left.includes(theirs)]).toEqual([false, true]);
});

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { promisify } from 'node:util';

export interface ProcessInfo {
  pid: number;
  parentPid: number;
  name: string;
  /** Grows with the start time, in a unit of the platform's. With the pid, it names one process for good. */
  started: number;
  /** Processor time used since the start. */
  cpuSeconds: number;
  memoryBytes: number;
}

export interface ProcessSource {
  platform: NodeJS.Platform;
  run(file: string, args: string[]): Promise<string>;
}

export const localProcesses: ProcessSource = {
  platform: process.platform,
  async run(file, args) {
    const options = { env: { ...process.env, LC_ALL: 'C' }, timeout: 15_000, maxBuffer: 64e6, windowsHide: true };
    return (await promisify(execFile)(file, args, options)).stdout;
  },
};

const LINUX_TICKS_PER_SECOND = 100;
const WINDOWS_TICKS_PER_SECOND = 1e7;
const WINDOWS_LISTING = [
  'Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { $_.ProcessId, $_.ParentProcessId,',
  "$_.CreationDate.ToFileTimeUtc(), ($_.KernelModeTime + $_.UserModeTime), $_.WorkingSetSize, $_.Name -join '|' }",
].join(' ');

/** Every live process. On macOS and Windows this starts a program, so call it seldom. */
export async function listProcesses(source = localProcesses): Promise<ProcessInfo[]> {
  if (source.platform === 'linux') {
    const pids = (await readdir('/proc')).filter((entry) => /^\d+$/.test(entry)).map(Number);
    return pids.flatMap(readLinuxProcess);
  }
  if (source.platform === 'win32') {
    const listing = await source.run('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_LISTING]);
    return listing.split(/\r?\n/).flatMap(parseWindowsLine);
  }
  const listing = await source.run('/bin/ps', ['-axww', '-o', 'pid=,ppid=,state=,rss=,time=,lstart=,comm=']);
  return listing.split('\n').flatMap(parsePsLine);
}

/** These processes and all their descendants. */
export function processTree(processes: ProcessInfo[], rootPids: number[]): ProcessInfo[] {
  const tree = new Set(processes.filter(({ pid }) => rootPids.includes(pid)));
  for (const parent of tree) {
    // Windows keeps a dead parent's id, which a younger, unrelated process may have been given since.
    for (const child of processes)
      if (child.parentPid === parent.pid && child.started >= parent.started) tree.add(child);
  }
  return [...tree];
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Empty if the process has ended or is someone else's. */
export const readProcFile = (pid: number, name: string) => readFile(`/proc/${pid}/${name}`, 'utf8').catch(() => '');

/** The kernel answers these from memory, and going through the thread pool costs several times the read. */
function readCounters(pid: number, name: 'stat' | 'status'): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The processor time of a process's children that have ended, such as a build's compilers. Only Linux tells. */
export function reapedCpuSeconds(pid: number): number {
  const stat = readCounters(pid, 'stat');
  const [user = 0, system = 0] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(13, 15)
    .map(Number);
  return (user + system) / LINUX_TICKS_PER_SECOND;
}

function readLinuxProcess(pid: number): ProcessInfo[] {
  const [, name = '', rest] = /\((.*)\) (.*)/s.exec(readCounters(pid, 'stat')) ?? [];
  if (!rest || rest.startsWith('Z')) return [];
  const fields = rest.split(' ');
  /** Numbered as in proc(5). */
  const field = (number: number) => Number(fields[number - 3]);
  const cpuSeconds = (field(14) + field(15)) / LINUX_TICKS_PER_SECOND;
  const memoryBytes = Number(/^VmRSS:\s+(\d+)/m.exec(readCounters(pid, 'status'))?.[1] ?? 0) * 1024;
  return [{ pid, parentPid: field(4), name, started: field(22), cpuSeconds, memoryBytes }];
}

function parsePsLine(line: string): ProcessInfo[] {
  const [pid, parentPid, state, kilobytes, time, ...rest] = line.trim().split(/\s+/);
  if (!time || state?.startsWith('Z')) return [];
  return [
    {
      pid: Number(pid),
      parentPid: Number(parentPid),
      name: posix.basename(rest.slice(5).join(' ')),
      started: Date.parse(rest.slice(0, 5).join(' ')),
      cpuSeconds: time.split(':').reduce((total, part) => total * 60 + Number(part), 0),
      memoryBytes: Number(kilobytes) * 1024,
    },
  ];
}

function parseWindowsLine(line: string): ProcessInfo[] {
  const [pid, parentPid, started, ticks, bytes, name] = line.split('|');
  if (!name) return [];
  return [
    {
      pid: Number(pid),
      parentPid: Number(parentPid),
      name,
      started: Number(started),
      cpuSeconds: Number(ticks) / WINDOWS_TICKS_PER_SECOND,
      memoryBytes: Number(bytes),
    },
  ];
}

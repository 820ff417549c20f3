import { setTimeout as delay } from 'node:timers/promises';
import {
  listProcesses,
  localProcesses,
  processTree,
  readProcFile,
  type ProcessInfo,
  type ProcessSource,
} from './process-tree';

/** Set to a unique id in each client's environment. All it starts inherit it, even those that detach. */
export const LAUNCH_VARIABLE = 'SENTINEL_LAUNCH';

const GRACE_MS = 2_000;
const GIVE_UP_MS = 4_500;
const POLL_MS = 150;

export interface ProcessControl extends ProcessSource {
  ownPid: number;
  kill(pid: number, signal: NodeJS.Signals): void;
}

const localControl: ProcessControl = { ...localProcesses, ownPid: process.pid, kill: process.kill.bind(process) };

export const identity = ({ pid, started }: ProcessInfo) => `${pid}@${started}`;

/**
 * Ends all that a launch left running, and returns how many processes that was. `rootPid` counts only while it is a
 * child of this process, since ids are reused. Windows hides environments, so there it is the only lead.
 */
export async function endProcessesOf(launchId: string, rootPid?: number, control = localControl): Promise<number> {
  const asked = new Set<string>();
  const startedAt = performance.now();
  for (let elapsed = 0; elapsed < GIVE_UP_MS; elapsed = performance.now() - startedAt) {
    const processes = await listProcesses(control);
    const marked = await markedPids(`${LAUNCH_VARIABLE}=${launchId}`, processes, control);
    const known = processes.filter(
      (entry) => asked.has(identity(entry)) || (entry.pid === rootPid && entry.parentPid === control.ownPid),
    );
    // Sentinel started from inside that launch carries its marker, and so do its own children.
    const launched = processTree(processes, marked);
    const inside = launched.some(({ pid }) => pid === control.ownPid);
    const spared = new Set(inside ? processTree(processes, [control.ownPid]) : []);
    const targets = processTree(processes, [...marked, ...known.map(({ pid }) => pid)]).filter(
      (entry) => !spared.has(entry),
    );
    if (targets.length === 0) break;

    for (const target of targets) {
      const signal = elapsed >= GRACE_MS ? 'SIGKILL' : asked.has(identity(target)) ? undefined : 'SIGTERM';
      asked.add(identity(target));
      try {
        if (signal) control.kill(target.pid, signal);
      } catch {
        // It ended by itself since the listing, or runs as another user.
      }
    }
    await delay(POLL_MS);
  }
  return asked.size;
}

export async function markedPids(marker: string, processes: ProcessInfo[], source: ProcessSource): Promise<number[]> {
  if (source.platform === 'win32') return [];
  if (source.platform === 'linux') {
    const carries = async (pid: number) => (await readProcFile(pid, 'environ')).split('\0').includes(marker);
    return (await Promise.all(processes.map(async ({ pid }) => ((await carries(pid)) ? [pid] : [])))).flat();
  }
  // ps prints the environment after the arguments. A process that only names the marker shows it without -E too.
  const naming = async (flags: string) =>
    (await source.run('/bin/ps', [flags, '-o', 'pid=,command=']))
      .split('\n')
      .filter((line) => line.split(' ').includes(marker))
      .map((line) => Number.parseInt(line));
  const [anywhere, inArguments] = await Promise.all([naming('-axwwE'), naming('-axww')]);
  return anywhere.filter((pid) => !inArguments.includes(pid));
}

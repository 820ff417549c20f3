import { setTimeout as delay } from 'node:timers/promises';
import { describeMembers, detachedAmong, type Member, namesOfJobs } from './jobs';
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

interface Search {
  launchId: string;
  rootPid?: number;
  /** By identity: found before, and so the launch's even if they have lost its marker and their parent. */
  known?: Set<string>;
}

async function processesOf({ launchId, rootPid, known }: Search, control: ProcessControl): Promise<ProcessInfo[]> {
  const processes = await listProcesses(control);
  const marked = await markedPids(`${LAUNCH_VARIABLE}=${launchId}`, processes, control);
  const roots = processes.filter(
    (entry) => known?.has(identity(entry)) || (entry.pid === rootPid && entry.parentPid === control.ownPid),
  );
  // Sentinel started from inside that launch carries its marker, and so do its own children.
  const inside = processTree(processes, marked).some(({ pid }) => pid === control.ownPid);
  const own = new Set(inside ? processTree(processes, [control.ownPid]) : []);
  return processTree(processes, [...marked, ...roots.map(({ pid }) => pid)]).filter((entry) => !own.has(entry));
}

/** Ends what a launch's client has left, and names the commands that were ended and those that run on. */
export async function sweepLaunch(
  launchId: string,
  { clientPid, sparesDetached }: { clientPid?: number; sparesDetached: boolean },
  control = localControl,
): Promise<{ ended: string[]; spared: string[] }> {
  const members = await describeMembers(await processesOf({ launchId }, control), control);
  if (members.length === 0) return { ended: [], spared: [] };
  const detached = sparesDetached ? detachedAmong(members, clientPid, control.ownPid) : [];
  const doomed = members.filter((member) => !detached.includes(member));
  // A detached job may start processes of its own meanwhile, so then only what was seen, and its offspring, is ended.
  const only = detached.length > 0 ? { doomed, detached } : undefined;
  await endProcessesOf(launchId, undefined, control, only);
  const living = new Set((await listProcesses(control)).map(identity));
  const survivors = detached.filter((member) => living.has(identity(member)));
  const names = (some: Member[]): string[] => namesOfJobs(some, launchId, clientPid, control.ownPid);
  return { ended: names(doomed), spared: names(survivors) };
}

/** The commands that would end with a client that still runs. */
export async function jobsOfClient(launchId: string, clientPid: number, control = localControl): Promise<string[]> {
  const members = await describeMembers(await processesOf({ launchId }, control), control);
  const detached = detachedAmong(members, clientPid, control.ownPid);
  return namesOfJobs(
    members.filter((member) => !detached.includes(member)),
    launchId,
    clientPid,
    control.ownPid,
  );
}

function treesOf(roots: ProcessInfo[], processes: ProcessInfo[]): ProcessInfo[] {
  const identities = new Set(roots.map(identity));
  return processTree(
    processes,
    processes.filter((entry) => identities.has(identity(entry))).map(({ pid }) => pid),
  );
}

/**
 * Ends all that a launch left running, and returns how many processes that was. `rootPid` counts only while it is a
 * child of this process, since ids are reused. Windows hides environments, so there it is the only lead.
 */
export async function endProcessesOf(
  launchId: string,
  rootPid?: number,
  control = localControl,
  only?: { doomed: ProcessInfo[]; detached: ProcessInfo[] },
): Promise<number> {
  const asked = new Set<string>();
  const startedAt = performance.now();
  for (let elapsed = 0; elapsed < GIVE_UP_MS; elapsed = performance.now() - startedAt) {
    const all = await processesOf({ launchId, rootPid, known: asked }, control);
    const spared = treesOf(only?.detached ?? [], all);
    const targets = only ? treesOf(only.doomed, all).filter((entry) => !spared.includes(entry)) : all;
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

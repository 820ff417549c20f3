import { cpus } from 'node:os';
import type { Share } from '@core/features/load/figures';
import type { Job } from '@core/features/load/slots';
import { second } from '@core/format';
import { identity, LAUNCH_VARIABLE, markedPids } from '../../system/orphans';
import { listProcesses, localProcesses, type ProcessInfo, processTree } from '../../system/process-tree';
import { describeCandidates, matchShells } from './job-shells';

export interface Subject {
  runId: string;
  pid?: number;
  launchId?: string;
  jobs: readonly Job[];
}

export interface Holding {
  processes: ProcessInfo[];
  share: Share;
}

export type RunHolding = Holding & { jobs: Map<string, Holding> };

/**
 * Which processes are each run's and each job's, and what they take. A process is a run's if it descends from the client
 * that this app started, or carries that launch's marker. Once known, it stays so when its parent ends.
 */
export class Census {
  runs = new Map<string, RunHolding>();
  #takenAt = 0;
  #cpuSeconds = new Map<string, number>();
  #latest: Promise<unknown> = Promise.resolve();

  get lacksCpu(): boolean {
    return [...this.runs.values()].some(({ share }) => share.cpu === undefined);
  }

  /** After a long pause, the mean since the last listing would pass for the present. */
  forgetCpu(): void {
    this.#takenAt = 0;
  }

  /** One at a time, since each builds on the one before. */
  take(subjects: () => Subject[]): Promise<void> {
    const taking = this.#latest.then(() => this.#take(subjects()));
    this.#latest = taking.catch(() => this.runs.clear());
    return taking;
  }

  async #take(subjects: Subject[]): Promise<void> {
    const processes = await listProcesses();
    const now = Date.now();
    const capacity = ((now - this.#takenAt) / second) * cpus().length;
    const spent = (one: ProcessInfo): number => one.cpuSeconds - (this.#cpuSeconds.get(identity(one)) ?? 0);

    const hold = (before: Holding | undefined, roots: number[]): Holding => {
      const known = new Set(before?.processes.map(identity));
      const survivors = processes.filter((one) => known.has(identity(one))).map(({ pid }) => pid);
      const own = processTree(processes, [...roots, ...survivors]);
      const cpu = (100 * own.reduce((sum, one) => sum + spent(one), 0)) / capacity;
      const share = {
        cpu: this.#takenAt ? Math.min(100, Math.round(cpu)) : undefined,
        memoryBytes: own.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0),
        busiest: own.toSorted((a, b) => spent(b) - spent(a))[0]?.name,
      };
      return { processes: own, share };
    };

    const ours = new Set(processTree(processes, [process.pid]));
    const runs = new Map<string, RunHolding>();
    for (const { runId, pid, launchId, jobs } of subjects) {
      const client = processes.find((one) => one.pid === pid && one.parentPid === process.pid);
      if (!client) continue;
      const before = this.runs.get(runId);
      const strays = processes.filter(
        (one) =>
          !ours.has(one) && one.started >= client.started && !this.#cpuSeconds.has(identity(one)) && isAdopted(one),
      );
      const detached = strays.length ? await markedPids(`${LAUNCH_VARIABLE}=${launchId}`, strays, localProcesses) : [];
      const run = hold(before, [client.pid, ...detached]);

      const commands = jobs.filter(({ kind, phase }) => kind === 'command' && phase === 'running');
      const shells = await findShells(commands, run.processes, client, before);
      const held = commands.map(({ id }): [string, Holding] => {
        const shell = shells.get(id);
        return [id, hold(before?.jobs.get(id), shell ? [shell.pid] : [])];
      });
      runs.set(runId, { ...run, jobs: new Map(held) });
    }
    this.runs = runs;
    this.#takenAt = now;
    this.#cpuSeconds = new Map(processes.map((one) => [identity(one), one.cpuSeconds]));
  }
}

/** Looking for the marker starts programs on macOS, where launchd adopts every orphan. Linux has many adopters. */
const isAdopted = ({ parentPid }: ProcessInfo): boolean => process.platform === 'linux' || parentPid === 1;

/** For the jobs that have no processes yet. */
async function findShells(jobs: Job[], own: ProcessInfo[], client: ProcessInfo, before?: RunHolding) {
  const unplaced = jobs.filter(({ id }) => !before?.jobs.get(id)?.processes.length);
  const taken = new Set([...(before?.jobs.values() ?? [])].flatMap(({ processes }) => processes.map(identity)));
  const free = own.filter((one) => one !== client && !taken.has(identity(one)));
  const candidates = unplaced.length > 0 && free.length > 0 ? await describeCandidates(free, localProcesses) : [];
  return matchShells(unplaced, candidates);
}

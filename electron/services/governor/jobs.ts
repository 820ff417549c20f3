import { setTimeout as delay } from 'node:timers/promises';
import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import type { Host } from '../../host/host';
import { identity } from '../../system/orphans';
import { lowerPriority } from '../../system/priority';
import { listProcesses, type ProcessInfo, processTree } from '../../system/process-tree';
import { Census } from './census';

const timeToEnd = 2 * second;

function signal(processes: ProcessInfo[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended since the listing, or runs as another user.
    }
  }
}

/** All that the governor does to processes. Each act follows a fresh listing, since ids are reused. */
export class JobProcesses {
  readonly census = new Census();

  constructor(private readonly host: Host) {}

  /** Lowers the jobs' priority under pressure, and frees the slots of background commands that have ended. */
  async review(): Promise<void> {
    const { runs, world } = this.host;
    const inBackground = runs
      .list()
      .flatMap((run) => run.state.load.jobs.filter((job) => job.backgroundId).map(({ id }) => ({ run, id })));
    await this.#list();
    for (const { run, id } of inBackground) {
      if (this.#processesOf(run.id, id)?.length === 0) run.dispatch({ type: 'job.vanished', jobId: id });
    }
    if (!world.state.pressure?.length) return;
    const jobs = [...this.census.runs.values()].flatMap((run) => [...run.jobs.values()]);
    await Promise.all(jobs.flatMap(({ processes }) => processes.map(({ pid }) => lowerPriority(pid))));
  }

  async stop(runId: string, jobId: string): Promise<void> {
    const run = this.host.runs.find(runId);
    // A job of Sentinel's own is ended by the feature that started it.
    const isOwn = run?.state.load.jobs.some((job) => job.id === jobId && job.isOwn);
    if (isOwn) return run?.dispatch({ type: 'job.stopped', jobId });
    await this.#list();
    const processes = this.#processesOf(runId, jobId);
    if (!processes?.length) {
      throw new Refusal(phrase('No process of that job was found. If it still runs, press Esc in its terminal.'));
    }
    this.host.runs.find(runId)?.dispatch({ type: 'job.stopped', jobId });
    signal(processes, 'SIGTERM');
    await delay(timeToEnd);
    const asked = new Set(processes.map(identity));
    const all = await listProcesses();
    const stubborn = all.filter((one) => asked.has(identity(one))).map(({ pid }) => pid);
    signal(processTree(all, stubborn), 'SIGKILL');
  }

  #processesOf(runId: string, jobId: string): ProcessInfo[] | undefined {
    return this.census.runs.get(runId)?.jobs.get(jobId)?.processes;
  }

  #list(): Promise<void> {
    return this.census.take(() =>
      this.host.runs
        .list()
        .map(({ id, pid, state }) => ({ runId: id, pid, launchId: state.process.launchId, jobs: state.load.jobs })),
    );
  }
}

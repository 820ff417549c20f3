import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { ownerOnlyFile } from '../store/home';
import { jobsOfClient, sweepLaunch } from '../system/orphans';

const pidFile = 'client.pid';

/**
 * Clears up after a run's processes. A launch's folder goes only after its processes, so it also stands for the jobs that
 * were spared, until the run is stopped.
 */
export class Sweeper {
  readonly #host: Host;
  readonly #underWay = new Set<Promise<void>>();
  readonly #jobsAtStop = new WeakMap<RunHandle, string[]>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** For a sweep after a crash of the app. */
  noteClient(folder: string, pid: number): void {
    try {
      writeFileSync(join(folder, pidFile), String(pid), ownerOnlyFile);
    } catch (error) {
      this.#host.log.error("Could not note the client's process id", error);
    }
  }

  /** A client that is asked to stop ends its commands itself, and they are to be named too. */
  async noteJobs(run: RunHandle, launchId: string, pid: number): Promise<void> {
    this.#jobsAtStop.set(run, await jobsOfClient(launchId, pid).catch(() => []));
  }

  /** For a launch that never had a process. */
  discard(folder: string): void {
    rmSync(folder, { recursive: true, force: true });
  }

  /** Call it before the run hears of the exit, while it still knows its tasks. `goesOn` spares what was detached. */
  sweep(run: RunHandle, goesOn: boolean): void {
    const sweeping = this.#sweep(run, goesOn)
      .catch((error: unknown) => this.#host.log.error(`Could not clean up after run ${run.id}`, error))
      .finally(() => this.#underWay.delete(sweeping));
    this.#underWay.add(sweeping);
  }

  async finished(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  async #sweep(run: RunHandle, goesOn: boolean): Promise<void> {
    const { background, current } = run.state.turn;
    const tasks = background.filter(({ reportBy }) => reportBy === undefined);
    const atStop = this.#jobsAtStop.get(run) ?? [];
    this.#jobsAtStop.delete(run);
    const runFolder = this.#host.store.runFolder(run.id);
    const launches = readdirSync(runFolder).filter((name) => name.startsWith(`${run.id}-`));
    const results = await Promise.all(
      launches.map((launchId) => sweepFolder(join(runFolder, launchId), launchId, goesOn)),
    );
    const descriptions = tasks.map(({ description }) => description);
    const jobs = new Set([...atStop, ...results.flatMap(({ ended }) => ended)]);
    const others = [...jobs].filter((job) => !descriptions.some((task) => task.includes(job)));
    const [ended, spared] = [[...descriptions, ...others], results.flatMap((result) => result.spared)];
    if (ended.length + spared.length === 0 || this.#host.runs.find(run.id) !== run) return;
    const wasAwaited = !current && tasks.some(({ endless }) => !endless);
    run.dispatch({ type: 'jobs.swept', ended, spared, goesOn, wasAwaited });
  }
}

async function sweepFolder(folder: string, launchId: string, sparesDetached: boolean) {
  const noted = join(folder, pidFile);
  const clientPid = existsSync(noted) ? Number(readFileSync(noted, 'utf8')) : undefined;
  const result = await sweepLaunch(launchId, { clientPid, sparesDetached });
  if (result.spared.length === 0) rmSync(folder, { recursive: true, force: true });
  return result;
}

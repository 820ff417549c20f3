import { EventEmitter } from 'node:events';
import { createRun } from '@core/engine/engine';
import type { Run } from '@core/engine/types';
import { features } from '@core/features';
import { phrase, Refusal } from '@core/phrase';
import type { LaunchOptions } from '@core/run/process/feature';
import { z } from 'zod';
import type { Document } from '../store/document';
import { runIdPattern } from '../store/store';
import { causeOf } from '../store/trouble';
import type { Env } from '../system/environment';
import type { Host } from './host';
import { newId, RunHandle } from './run-handle';

/** Older ones leave the dashboard and stay in the history, so a launch reads few files however many runs there were. */
const maxEndedRuns = 8;
const maxRecentProjects = 8;

const index = z.object({ open: z.array(z.string()), recentProjects: z.array(z.string()) });

/** The runs in memory: live, interrupted and recently ended ones. */
export class Runs extends EventEmitter<{ changed: [run: RunHandle]; removed: [id: string] }> {
  readonly #host: Host;
  readonly #handles = new Map<string, RunHandle>();
  readonly #index: Document<z.output<typeof index>>;

  constructor(host: Host) {
    super();
    this.setMaxListeners(0);
    this.#host = host;
    this.#index = host.store.document('runs', index, { open: [], recentProjects: [] });
    host.world.set('recentProjects', this.#index.value.recentProjects);
  }

  list(): RunHandle[] {
    return [...this.#handles.values()];
  }

  find(id: string): RunHandle | undefined {
    return this.#handles.get(id);
  }

  /** The run with this id, read from the history if need be. */
  get(id: string): RunHandle {
    const known = this.find(id);
    if (known) return known;
    const run = this.#load(id);
    if (!run) throw new Refusal(phrase('There is no run with the id {{id}}.', { id }));
    try {
      this.#saveIndex({ open: [...this.#index.value.open.filter((other) => other !== id), id] });
    } catch (error) {
      // Unlisted, it would not come back after a crash.
      this.#forget(run);
      throw error;
    }
    return run;
  }

  restore(): void {
    for (const id of this.#index.value.open) this.#load(id);
  }

  /** Has every run look at the time, its settings and the world again. */
  tick(): void {
    for (const run of this.list()) run.dispatch({ type: 'tick' });
  }

  /** What `shape` gives the run is saved with its first event, and holds for its first launch. */
  create(
    project: string,
    options: LaunchOptions,
    prompt?: string,
    env?: Env,
    shape = (blank: Run): Run => blank,
    id = newId(),
  ): RunHandle {
    const { open, recentProjects } = this.#index.value;
    this.#saveIndex({
      open: [...new Set([...open, id])],
      recentProjects: [...new Set([project, ...recentProjects])].slice(0, maxRecentProjects),
    });
    const run = new RunHandle(
      shape(createRun({ id, project, createdAt: Date.now() }, features)),
      this.#host.store.runDocument(id),
      this.#host,
    );
    run.env = env;
    this.#handles.set(id, run);
    try {
      run.dispatch({ type: 'run.created', options, prompt });
    } catch (error) {
      this.#forget(run);
      throw error;
    }
    for (const old of this.list().filter(isFinished).slice(0, -maxEndedRuns)) if (old.save()) this.dismiss(old.id);
    return run;
  }

  /** Works on a full disk too, where deleting a run is the way to make room. */
  dismiss(id: string): void {
    const run = this.find(id);
    if (!run) return;
    run.save();
    this.#forget(run);
    try {
      this.#saveIndex({ open: this.#index.value.open.filter((other) => other !== id) });
    } catch (error) {
      this.#host.log.error(`Run ${id} stays listed for the next launch`, error);
    }
  }

  #forget(run: RunHandle): void {
    run.dispose();
    this.#handles.delete(run.id);
    this.#host.problems.clear(`save-${run.id}`);
    this.emit('removed', run.id);
  }

  #load(id: string): RunHandle | undefined {
    if (!runIdPattern.test(id)) return undefined;
    const document = this.#host.store.runDocument(id);
    const stored = document.value.run;
    if (!stored) return undefined;
    const run = new RunHandle(stored, document, this.#host);
    try {
      run.view();
    } catch (error) {
      const values = { path: document.path, cause: causeOf(error) };
      this.#host.problems.report(document.path, phrase('Could not read {{path}}: {{cause}}.', values));
      return undefined;
    }
    this.#handles.set(id, run);
    run.dispatch({ type: 'app.restarted' });
    this.emit('changed', run);
    return run;
  }

  #saveIndex(change: Partial<z.output<typeof index>>): void {
    this.#index.save({ ...this.#index.value, ...change });
    this.#host.world.set('recentProjects', this.#index.value.recentProjects);
  }
}

function isFinished(run: RunHandle): boolean {
  const { state, waiting, until } = run.view().summary;
  return state === 'exited' && waiting === 0 && until === undefined;
}

import { EventEmitter } from 'node:events';
import { taskIn, withTask } from '@core/app/tasks/backlog';
import { advanceTask, type TaskEvent } from '@core/app/tasks/machine';
import { type Backlog, emptyBacklog, storedBacklog, type Task } from '@core/app/tasks/types';
import { excerpt } from '@core/format';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import type { Host } from '../../host/host';
import type { RunHandle } from '../../host/run-handle';
import type { Document } from '../../store/document';
import { cleanEnvironment, type Env } from '../../system/environment';
import { Repository } from './repository';

export const reasonOf = (error: unknown): Phrase =>
  error instanceof Refusal
    ? error.reason
    : phrase('Something went wrong: {{cause}}', { cause: excerpt((error as Error).message, 400) });

/** The stored backlog, and what is being done with each task. A change is on the disk before anything acts on it. */
export class Desk extends EventEmitter<{ changed: [] }> {
  readonly host: Host;
  /** By task, the environment of the terminal that last spoke of it. It may hold keys, so it is never stored. */
  readonly terminals = new Map<string, Env>();
  readonly #document: Document<Backlog>;
  readonly #jobs = new Map<string, { done: Promise<unknown>; controller: AbortController }>();

  constructor(host: Host) {
    super();
    this.host = host;
    this.#document = host.store.document('tasks', storedBacklog, emptyBacklog);
  }

  get backlog(): Backlog {
    return this.#document.value;
  }

  task(id: string): Task {
    return taskIn(this.backlog, id);
  }

  save(backlog: Backlog): void {
    this.#document.save(backlog);
    this.emit('changed');
  }

  apply(id: string, event: TaskEvent): Task {
    const task = advanceTask(this.task(id), event, Date.now());
    this.save(withTask(this.backlog, task));
    return task;
  }

  repositoryOf({ checkout }: Task): Repository {
    return new Repository(this.host.git, checkout);
  }

  async environmentOf({ id }: Task): Promise<Env> {
    return cleanEnvironment(this.terminals.get(id) ?? (await this.host.environment));
  }

  /** Read from the history if need be. There is none before its launch, or once the user has deleted it. */
  runOf({ runId }: Task): RunHandle | undefined {
    const { runs, store } = this.host;
    if (runId === undefined) return undefined;
    return runs.find(runId) ?? (store.runDocument(runId).value.run && runs.get(runId));
  }

  isBusy(id: string): boolean {
    return this.#jobs.has(id);
  }

  /** One job at a time touches a task's worktree. */
  work<Value>(id: string, job: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const controller = new AbortController();
    const earlier = this.#jobs.get(id);
    controller.signal.addEventListener('abort', () => earlier?.controller.abort());
    const result = Promise.resolve(earlier?.done).then(() => job(controller.signal));
    const finish = (): void => {
      if (this.#jobs.get(id)?.controller === controller) this.#jobs.delete(id);
      this.emit('changed');
    };
    this.#jobs.set(id, { done: result.then(finish, finish), controller });
    return result;
  }

  abort(id: string): void {
    this.#jobs.get(id)?.controller.abort();
  }

  async close(): Promise<void> {
    for (const id of this.#jobs.keys()) this.abort(id);
    await Promise.all([...this.#jobs.values()].map(({ done }) => done));
  }
}

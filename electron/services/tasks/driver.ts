import { conditionsOf, isNight } from '@core/app/tasks/conditions';
import { isChecking, restOf, wasAnswered } from '@core/app/tasks/runs';
import { type Plan, schedule } from '@core/app/tasks/scheduler';
import { isActive, isClosed, type Site, type Task, undoDiscardWithin } from '@core/app/tasks/types';
import { type TaskView, viewOfTask } from '@core/app/tasks/view';
import { second } from '@core/format';
import { phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { runCostUsd } from '@core/run/usage/selectors';
import { Chores } from '../chores';
import { type Desk, reasonOf } from './desk';
import { clearWorktree, finish, forgetWork } from './finish';
import { recoverMerge } from './merge';
import { launch, prepare } from './prepare';
import { keptRef } from './worktree';

export const lookEvery = 30 * second;

/** Takes the next step for each task from what is stored alone, so that a restart is like any other moment. */
export class Driver {
  readonly #desk: Desk;
  /** When a task whose step failed is next looked at. */
  readonly #retryAt = new Map<string, number>();

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  drive(): void {
    for (const task of this.#desk.backlog.tasks) this.#attempt(task, () => this.#step(task));
    for (const task of this.#plan().start) this.#attempt(task, () => this.#desk.apply(task.id, { type: 'started' }));
    this.#desk.host.world.set('tasks', this.views());
  }

  views(): TaskView[] {
    const { waits } = this.#plan();
    const chores = Chores.of(this.#desk.host);
    const isShown = (task: Task): boolean => !isClosed(task) || task.since > Date.now() - undoDiscardWithin;
    return this.#desk.backlog.tasks.filter(isShown).map((task) => {
      const run = task.stage === 'running' ? this.#desk.host.runs.find(task.runId ?? '')?.state : undefined;
      const progress = run && { isChecking: isChecking(run) || run.task.rest !== undefined, costUsd: runCostUsd(run) };
      return viewOfTask(task, chores.isWaiting(task.id) ? 'pressure' : waits[task.id], progress);
    });
  }

  #plan(): Plan {
    const { runs, settings, world } = this.#desk.host;
    const states = runs.list().map(({ state }) => state);
    return schedule(this.#desk.backlog, conditionsOf(states, settings.for(), world.state, Date.now()));
  }

  #attempt(task: Task, step: () => unknown): void {
    if (this.#desk.isBusy(task.id) || Date.now() < (this.#retryAt.get(task.id) ?? 0)) return;
    if (this.#retryAt.delete(task.id)) this.#desk.host.problems.clear(`task-${task.id}`);
    try {
      step();
    } catch (error) {
      this.#putOff(task, error);
    }
  }

  #putOff({ id }: Task, error: unknown): void {
    this.#retryAt.set(id, Date.now() + lookEvery);
    const text = phrase('Sentinel cannot go on with {{id}}, and keeps trying. {{cause}}', {
      id,
      cause: reasonOf(error),
    });
    this.#desk.host.problems.report(`task-${id}`, text);
  }

  /** A task at work whose job fails is blocked, and so frees its slot. */
  #begin(task: Task, job: (signal: AbortSignal) => Promise<void>): void {
    const desk = this.#desk;
    const block = async (error: unknown, signal: AbortSignal): Promise<void> => {
      if (signal.aborted) return;
      if (!isActive(task)) throw error;
      const kept = task.site && desk.repositoryOf(task).commitOf(keptRef(task.site));
      const result = { commit: await kept?.catch(() => undefined), flags: [], reason: reasonOf(error) };
      const run = desk.host.runs.find(task.runId ?? '');
      desk.apply(task.id, {
        type: 'rested',
        result: { ...result, verdict: 'blocked' },
        costUsd: run && runCostUsd(run.state),
      });
    };
    void desk.work(task.id, (signal) =>
      job(signal)
        .catch((error: unknown) => block(error, signal))
        .catch((error: unknown) => this.#putOff(task, error)),
    );
  }

  #step(task: Task): void {
    const desk = this.#desk;
    const { settings, world } = desk.host;
    const { id, stage, site } = task;
    if (stage === 'queued') {
      const isDue = task.hold === 'tonight' && !task.proposedBy && isNight(settings.for(), world.state, Date.now());
      if (isDue) desk.apply(id, { type: 'released' });
    } else if (stage === 'preparing') this.#begin(task, (signal) => prepare(desk, task, signal));
    else if (isClosed(task)) this.#clearAway(task);
    else if (stage === 'resting') this.#followUser(task);
    else if (site && stage === 'merging') this.#begin(task, () => recoverMerge(desk, task, site));
    else if (site) this.#followRun(task, site);
  }

  #followRun(task: Task, site: Site): void {
    const desk = this.#desk;
    launch(desk, task, site);
    const run = desk.runOf(task);
    if (!run) return;
    const rest = run.state.task.rest ? undefined : restOf(run.view(), desk.host.world.state.away === true, Date.now());
    if (rest) run.dispatch({ type: 'task.rested', ...rest });
    const isOver = run.state.task.rest && run.state.process.phase !== 'stopping';
    if (isOver) this.#begin(task, (signal) => finish(desk, task, site, run, signal));
  }

  /** The user can go on in the run itself, or answer what it left open. */
  #followUser({ id, runId, round }: Task): void {
    const run = this.#desk.host.runs.find(runId ?? '')?.state;
    if (run?.task.round !== round) return;
    if (isLive(run) && !run.task.rest) this.#desk.apply(id, { type: 'reopened' });
    else if (wasAnswered(run)) this.#desk.apply(id, { type: 'sentBack' });
  }

  #clearAway(task: Task): void {
    const desk = this.#desk;
    const { site, cleared } = task;
    if (cleared === 'all') return;
    const run = desk.host.runs.find(task.runId ?? '');
    if (run && !cleared && (isLive(run.state) || run.state.process.restartAt !== undefined)) {
      const isEnding = run.state.process.phase === 'stopping' && !run.state.process.next;
      if (!isEnding) run.dispatch({ type: 'run.stop' });
    } else if (site && !cleared) this.#begin(task, () => clearWorktree(desk, task, site));
    else if (task.since < Date.now() - undoDiscardWithin) this.#begin(task, () => forgetWork(desk, task));
  }
}

import { EventEmitter } from 'node:events';
import type { RunView } from '@core/app/run-view';
import type { Notice } from '@core/run/notices/feature';
import type { Host } from './host';
import { localRunHost, type RunHost } from './run-host';

/** The runs of this machine and of those that it is linked to. */
export class Fleet extends EventEmitter<{
  changed: [];
  removed: [runId: string];
  notice: [notice: Notice, run: RunView];
}> {
  readonly local: RunHost;
  readonly others = new Set<RunHost>();
  readonly #host: Host;

  constructor(host: Host) {
    super();
    this.setMaxListeners(0);
    this.#host = host;
    this.local = localRunHost(host);
    host.runs.on('changed', () => this.emit('changed')).on('removed', (runId) => this.emit('removed', runId));
    host.effects.handle('notice.show', ({ notice }, run) => void this.emit('notice', notice, run.view()));
  }

  views(): RunView[] {
    const elsewhere = [...this.others].flatMap((other) => other.views());
    return [...this.local.views(), ...elsewhere.filter(({ id }) => !this.#host.runs.find(id))];
  }

  find(runId: string): RunView | undefined {
    return this.#host.runs.find(runId)?.view() ?? this.views().find(({ id }) => id === runId);
  }

  /** This machine, unless another has the run, or the task that it worked on. */
  hostOf(runId: string): RunHost {
    if (this.#host.runs.find(runId)) return this.local;
    const hasRun = (other: RunHost): boolean =>
      other.views().some(({ id }) => id === runId) || other.tasks().some((task) => task.runId === runId);
    return [...this.others].find(hasRun) ?? this.local;
  }
}

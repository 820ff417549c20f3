import { EventEmitter } from 'node:events';
import { type Claim, type Job, mustQueue } from '@core/features/load/slots';
import { minute } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import type { Host } from '../host/host';

export interface Chore {
  /** What it is done for. That has one chore at a time. */
  id: string;
  project: string;
  command: string;
  /** Somebody waits for the answer, so Strict turns it down after the longest wait. Any other waits on. */
  isAwaited: boolean;
  signal: AbortSignal;
}

interface Entry {
  chore: Chore;
  job: Job;
  turn: { resolve(): void; reject(reason: unknown): void };
}

/** Heavy commands of Sentinel's own that belong to no run. They stand in the governor's line beside the runs' jobs. */
export class Chores extends EventEmitter<{ changed: [] }> {
  static readonly #ofHost = new WeakMap<Host, Chores>();
  readonly #entries = new Map<string, Entry>();

  static of(host: Host): Chores {
    const chores = Chores.#ofHost.get(host) ?? new Chores(host);
    Chores.#ofHost.set(host, chores);
    return chores;
  }

  private constructor(private readonly host: Host) {
    super();
  }

  async inSlot<Result>(chore: Chore, work: () => Promise<Result>): Promise<Result> {
    const { id, command, signal } = chore;
    signal.throwIfAborted();
    const job: Job = { id, kind: 'command', summary: command, phase: 'waiting', since: Date.now(), bySubagent: false };
    try {
      await new Promise<void>((resolve, reject) => {
        this.#entries.set(id, { chore, job, turn: { resolve, reject } });
        signal.addEventListener('abort', () => reject(signal.reason), { once: true });
        this.endWaits();
        this.emit('changed');
      });
      return await work();
    } finally {
      this.#entries.delete(id);
      this.emit('changed');
    }
  }

  claims(): Claim[] {
    return [...this.#entries.values()].map(({ chore, job }) => ({
      runId: chore.id,
      jobs: [job],
      servedAt: 0,
      strict: this.host.settings.for(chore.project)['load.enforcement'] === 'strict',
    }));
  }

  isWaiting(id: string): boolean {
    return this.#entries.get(id)?.job.phase === 'waiting';
  }

  start(id: string): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    entry.job.phase = 'running';
    entry.turn.resolve();
    this.emit('changed');
  }

  /** Of those that need no slot, or have waited as long as any may. */
  endWaits(): void {
    for (const { chore, job, turn } of this.#entries.values()) {
      if (job.phase !== 'waiting') continue;
      const settings = this.host.settings.for(chore.project);
      const isOverdue = Date.now() >= job.since + settings['load.maxWaitMinutes'] * minute;
      const isStrict = settings['load.enforcement'] === 'strict';
      if (!mustQueue({ world: this.host.world.state, settings }) || (isOverdue && !isStrict)) this.start(chore.id);
      else if (isOverdue && chore.isAwaited) turn.reject(new Refusal(phrase('The load stayed too high.')));
    }
  }
}

import { randomBytes } from 'node:crypto';
import { type RunView, viewOf } from '@core/app/run-view';
import { advance } from '@core/engine/engine';
import { maxTraceLength, type TraceEntry } from '@core/engine/trace';
import type { Run, RunEvent } from '@core/engine/types';
import { features } from '@core/features';
import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import type { Settings } from '@core/settings/schema';
import type { Document } from '../store/document';
import type { Journal } from '../store/journal';
import { causeOf } from '../store/trouble';
import type { Env } from '../system/environment';
import { Terminal } from '../terminal/terminal';
import type { Host } from './host';

/** Figures and tool calls may be this stale after a crash. What must not be lost is saved at once. */
const saveDelay = second;
const saveRetryDelay = 5 * second;
/** Timers stand still while a laptop sleeps and ignore clock changes, so a long wait is checked in parts. */
const longestTimer = 30 * second;

export const newId = (): string => randomBytes(4).toString('hex');

/** One run in memory: it feeds events to the core, saves the result, and has the effects performed. */
export class RunHandle {
  state: Run;
  terminal?: Terminal;
  /** Of the latest launch. */
  pid?: number;
  /** The environment of the terminal that opened the run. It may hold keys, so it is never stored. */
  env?: Env;
  readonly journal: Journal;
  /** The latest events, oldest first. */
  readonly trace: TraceEntry[] = [];
  readonly #host: Host;
  readonly #document: Document<{ run?: Run }>;
  readonly #queue: RunEvent[] = [];
  #busy = false;
  #wake?: { at: number; timer: NodeJS.Timeout };
  #saveTimer?: NodeJS.Timeout;
  #settings?: { base: Settings; overrides: Run['overrides']; merged: Settings };
  #view?: { state: Run; settings: Settings; view: RunView };

  constructor(state: Run, document: Document<{ run?: Run }>, host: Host) {
    this.state = state;
    this.#document = document;
    this.#host = host;
    this.journal = host.store.journal(state.id);
  }

  get id(): string {
    return this.state.id;
  }

  get settings(): Settings {
    const base = this.#host.settings.for(this.state.project);
    const { overrides } = this.state;
    if (this.#settings?.base !== base || this.#settings.overrides !== overrides) {
      this.#settings = { base, overrides, merged: { ...base, ...overrides } };
    }
    return this.#settings.merged;
  }

  view(): RunView {
    const { state, settings } = this;
    if (this.#view?.state !== state || this.#view.settings !== settings) {
      this.#view = { state, settings, view: viewOf(state, settings, features) };
    }
    return this.#view.view;
  }

  ensureTerminal(): Terminal {
    return (this.terminal ??= new Terminal(this.#host.world.state.theme));
  }

  /** Throws a Refusal if the event is a command that is turned down. Events raised meanwhile follow in order. */
  dispatch(event: RunEvent): void {
    if (this.#busy) return void this.#queue.push(event);
    this.#busy = true;
    try {
      this.#step(event);
    } finally {
      for (let next; (next = this.#queue.shift());) {
        try {
          this.#step(next);
        } catch (error) {
          this.#host.log.error(`Run ${this.id} could not handle ${next.type}`, error);
        }
      }
      this.#busy = false;
    }
  }

  /** Never throws: what the disk refuses stays in memory, is reported, and is tried again. */
  save(): boolean {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    try {
      if (this.#document.value.run !== this.state) this.#document.save({ run: this.state });
      this.journal.flush();
      this.#host.problems.clear(`save-${this.id}`);
      return true;
    } catch (error) {
      const cause = error instanceof Refusal ? error.reason : causeOf(error);
      this.#host.problems.report(
        `save-${this.id}`,
        phrase('A run goes on unsaved, and Sentinel keeps trying. {{cause}}', { cause }),
      );
      this.#saveTimer = setTimeout(() => this.save(), saveRetryDelay);
      return false;
    }
  }

  /** For readers of the history, who come often: it spares them a save of the whole run. */
  flushJournal(): void {
    try {
      this.journal.flush();
    } catch {
      this.save();
    }
  }

  dispose(): void {
    clearTimeout(this.#wake?.timer);
    clearTimeout(this.#saveTimer);
    this.terminal?.dispose();
  }

  #step(event: RunEvent): void {
    const { settings } = this;
    const surroundings = { now: Date.now(), settings, world: this.#host.world.state, newId };
    const step = advance(this.state, event, surroundings, features);
    if (step.save === 'or-refuse') this.#document.save({ run: step.run });
    const changed = step.run !== this.state || step.effects.length > 0;
    this.state = step.run;
    this.#wakeAt(step.wakeAt);
    if (!changed) return;
    this.trace.push(...step.trace);
    this.trace.splice(0, this.trace.length - maxTraceLength);

    for (const effect of step.effects) if (effect.type === 'journal.append') this.journal.append(effect.entry);
    if (step.save === 'later') this.#saveTimer ??= setTimeout(() => this.save(), saveDelay);
    else this.save();
    for (const effect of step.effects) this.#host.effects.perform(effect, this);
    if (this.settings !== settings) this.#queue.push({ type: 'tick' });
    this.#host.runs.emit('changed', this);
  }

  #wakeAt(at: number | undefined): void {
    if (at === this.#wake?.at) return;
    clearTimeout(this.#wake?.timer);
    this.#wake = undefined;
    if (at === undefined) return;
    const wake = (): void => {
      this.#wake = undefined;
      this.dispatch({ type: 'tick' });
    };
    this.#wake = { at, timer: setTimeout(wake, Math.min(Math.max(at - Date.now(), 0), longestTimer)) };
  }
}

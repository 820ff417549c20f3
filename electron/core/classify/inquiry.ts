import type { Phrase } from '../phrase';
import type { Call } from './call';
import { Territory } from './paths';
import { type Effect, effects } from './reasons';
import type { Classification, Finding, Place, Span, Work } from './types';

/** Deeper than any command written in earnest, and far from the end of the stack. */
const DEEPEST = 100;

/** Steps allowed: a fixed amount plus so many per character. This keeps time linear whatever a command expands to. */
const FREE_STEPS = 500_000;
const STEPS_PER_CHARACTER = 24;

export class TooComplex extends Error {}

/** Judges one program's invocation and returns what it prints, when that is known. */
export type Tool = (call: Call) => string | void;

/** What has been learned so far about one tool call. */
export class Inquiry {
  readonly territory: Territory;
  readonly dispatch: (call: Call) => string;
  readonly work: Work = { heavy: false, server: false };
  /** What the command itself has written, in case it goes on to run it. */
  readonly files = new Map<string, string>();
  /** The functions that the command defines. */
  readonly functions = new Map<string, Tool>();
  unclear: Phrase | undefined;
  /** The command loads its variables from somewhere, or makes sure that they are set. */
  mindsVariables = false;
  readonly #findings = new Map<unknown, Finding>();
  #steps: number;
  #depth = 0;

  constructor(place: Place, length: number, dispatch: (call: Call) => string) {
    this.territory = new Territory(place);
    this.dispatch = dispatch;
    this.#steps = FREE_STEPS + length * STEPS_PER_CHARACTER;
  }

  /** Only the first finding of each `kind` is kept. */
  add(kind: unknown, finding: Finding, span?: Span): void {
    if (!this.#findings.has(kind)) this.#findings.set(kind, span?.end ? { ...finding, span } : finding);
  }

  flag(effect: Effect, span?: Span): void {
    this.add(effect, effects[effect], span);
    if (effect === 'download') this.flag('network', span);
    if (effect === 'install') this.work.heavy = true;
  }

  spend(steps: number): void {
    this.#steps -= steps;
    if (this.#steps < 0) throw new TooComplex();
  }

  nested<T>(judge: () => T): T {
    if (++this.#depth > DEEPEST) throw new TooComplex();
    const result = judge();
    this.#depth--;
    return result;
  }

  conclusion(): Classification {
    return { findings: [...this.#findings.values()], work: this.work, ...(this.unclear && { unclear: this.unclear }) };
  }
}

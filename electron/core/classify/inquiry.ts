import type { Phrase } from '../phrase';
import type { Call } from './call';
import { Territory } from './paths';
import { type Effect, effects } from './reasons';
import { spelledOut } from './text';
import type { Classification, Disk, Finding, Need, Place, SimpleCommand, Span, Target, Work } from './types';

/** Deeper than any command written in earnest, and far from the end of the stack. */
const DEEPEST = 100;

/** Steps allowed: a fixed amount plus so many per character. This keeps time linear whatever a command expands to. */
const FREE_STEPS = 500_000;
const STEPS_PER_CHARACTER = 24;

/** Past this many commands or targets, none are listed. */
const MOST_LISTED = 256;

/** Each may start a process. */
const MOST_DISK_QUESTIONS = 100;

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
  /** The command leaves something running in the background. */
  startsJob = false;
  /** A path may not be what it seems: files have moved, or a folder or variable depends on the branch taken. */
  pathsAreUncertain = false;
  /** Files that the command has looked for or copied, and so replaces knowingly. */
  readonly minded = new Set<string>();
  /** Grows with each command judged and each finding that matters, to show whether a tool made anything of a call. */
  conclusions = 0;
  readOnly = true;
  readonly needs = new Set<Need>();
  #commands: SimpleCommand[] | undefined = [];
  #targets: Target[] | undefined = [];
  readonly #findings = new Map<unknown, Finding>();
  #steps: number;
  #depth = 0;
  readonly #disk: Disk | undefined;
  #diskQuestions = 0;

  constructor(place: Place, length: number, dispatch: (call: Call) => string) {
    this.territory = new Territory(place);
    this.dispatch = dispatch;
    this.#disk = place.disk;
    this.#steps = FREE_STEPS + length * STEPS_PER_CHARACTER;
  }

  /** Only the first finding of each `kind` is kept. */
  add(kind: unknown, finding: Finding, span?: Span): void {
    if (!this.#findings.has(kind)) this.#findings.set(kind, span?.end ? { ...finding, span } : finding);
  }

  flag(effect: Effect, span?: Span): void {
    this.add(effect, effects[effect], span);
    if (effect !== 'network') this.conclusions++;
    if (effect === 'download') this.flag('network', span);
    if (effects[effect].category === 'install') this.work.heavy = true;
    if (effect === 'delete') this.#targets = undefined;
  }

  flagDeletion(effect: 'delete' | 'replace', target: Target | undefined, span?: Span): void {
    this.add('delete', effects[effect], span);
    if (!target || this.pathsAreUncertain || this.#targets?.length === MOST_LISTED) this.#targets = undefined;
    else this.#targets?.push(target);
  }

  noteCommand(argv: readonly string[], span: Span | undefined, variables: string[] = []): void {
    if (this.#commands?.length === MOST_LISTED) this.#commands = undefined;
    this.#commands?.push({ words: argv.map(spelledOut), variables, ...(span?.end ? { span } : {}) });
  }

  askDisk(question: (disk: Disk) => boolean): boolean {
    if (!this.#disk) return false;
    if (++this.#diskQuestions > MOST_DISK_QUESTIONS) throw new TooComplex();
    return question(this.#disk);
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
    const { work, unclear } = this;
    const targets = unclear ? undefined : this.#targets;
    const findings = [...this.#findings].map(([kind, found]) =>
      kind === 'delete' && targets ? { ...found, targets } : found,
    );
    return {
      findings,
      work,
      needs: [...this.needs],
      readOnly: this.readOnly && !unclear && findings.every(({ category }) => category === 'network'),
      ...(unclear ? { unclear } : this.#commands && { commands: this.#commands }),
    };
  }
}

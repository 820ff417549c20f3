import type { Phrase } from '../../phrase';
import type { Message } from '../../run/agenda/outbox';
import type { Target } from '../../run/process/feature';

/** A step that has been chosen, until its model has answered once. */
export interface Trial extends Target {
  /** The steps that were skipped on the way to this one. */
  passed: number[];
  /** No step is left, and nothing comes after this. */
  lastResort?: boolean;
  /** The launch that waits for a look at Gemini CLI, or for consent. */
  gate?: string;
  stage: 'chosen' | 'launched' | 'started' | 'prompted';
}

export interface Cascade {
  /** Tells apart two steps with the same model. */
  step?: number;
  trial?: Trial;
  /** What a step on trial was told. If it fails, the next one is told the same. */
  unanswered: Pick<Message, 'id' | 'text' | 'when'>[];
  /** What the Gemini step's context was told, for the step after it should it get stuck. */
  told?: (Pick<Message, 'id' | 'text'> & { isAnswered?: boolean })[];
  stuckSince?: number;
  /** The launch that was left for want of auto mode, so that it is asked to leave only once. */
  leftLaunch?: string;
  /** Without one, the permit lets no ordinary work run. */
  lacksSandbox?: boolean;
  /** By model: why its step was skipped when it was last tried. */
  skipped: Record<string, Phrase>;
  /** Why Gemini CLI cannot run Sentinel's hooks, when last looked at. */
  unguarded?: Phrase;
  /** The user lets this run use Gemini without Guardrails. */
  consented?: boolean;
  /** The notes that are being written precede a switch in place. */
  switching?: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    cascade: Cascade;
  }
  interface Events {
    'gemini.inspected': { gate: string; missing?: Phrase; unguarded?: Phrase };
  }
  interface Effects {
    'gemini.inspect': { gate: string };
  }
  interface World {
    /** The usable window of each Claude model that a chain names, where known. */
    stepWindows: Record<string, number>;
  }
  interface JournalEntries {
    cascade: Target & { choice: 'step' | 'in-place' | 'skipped' | 'left'; reason: Phrase };
  }
}

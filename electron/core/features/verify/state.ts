import type { Phrase } from '../../phrase';
import type { Flag, Verification } from '../../run/outcome/types';

export interface Attempt {
  /** Also names its job in the governor. */
  id: string;
  phase: 'due' | 'capturing' | 'queued' | 'running';
  since: number;
  /** The features that act before the check. */
  holders: string[];
  /** The user asked for it, so it runs whether or not files have changed. */
  isAskedFor: boolean;
}

export interface Verify {
  attempt?: Attempt;
  /** How often the present failure has gone back to the agent. */
  sentBack: number;
  /** A failure may have been mended where no checkpoint sees it, as by an install. */
  mayBeMended: boolean;
  /** The `workTree` for which flags were last sought. */
  flaggedTree?: string;
}

export type Finding = { check: Verification; flags: Flag[] } | { obstacle: Phrase };

declare module '../../engine/types' {
  interface Slices {
    verify: Verify;
  }
  interface Events {
    'verify.captured': { id: string };
    'verify.finished': { id: string; finding: Finding };
  }
  interface Effects {
    /** Brings `run.workspace` up to date. */
    'verify.capture': { id: string };
    'verify.run': { id: string; command: string };
    'verify.cancel': { id: string };
    'flags.find': object;
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    /** A value for `verify.command`, from the project's files. */
    'verify.suggest'(input: { project: string }): string | null;
    /** Looks for changes that were made while runs were at rest, which make their checks stale. */
    'outcome.refresh'(input: object): void;
  }
}

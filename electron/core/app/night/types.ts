import type { Phrase } from '../../phrase';
import type { CommandInput, CommandName } from '../commands';

/** The night's own limits. */
export interface NightTerms {
  until?: number;
  usd?: number;
}

export interface Night extends NightTerms {
  since: number;
}

export interface EndedNight extends Night {
  endedAt: number;
  by: 'user' | 'time';
}

/** As the user typed them. What is left out stays as it is, and `none` lifts the night's limit. */
export interface NightRequest {
  until?: string;
  usd?: string;
}

export type Remedy = { [Name in CommandName]: { label: Phrase; name: Name; input: CommandInput<Name> } }[CommandName];

export type Finding = {
  /** One English word or two, for the command line. */
  subject: string;
  text: Phrase;
} & (
  | { verdict: 'ok' | 'note' }
  /** `fix` says what to do, and each remedy is a button that does it. */
  | { verdict: 'warning'; fix: Phrase; remedies?: Remedy[] }
);

/** What the pre-flight knows at once, and the projects that are left to try. */
export interface Survey {
  machine: Finding[];
  projects: string[];
}

/** What the app hands to its successor, should it be killed. It holds keys, so it is never stored. */
export interface Testament {
  /** The live runs, each with the environment of the terminal that opened it. */
  runs: { id: string; env?: Record<string, string> }[];
  until?: number;
  /** When the app came back before. */
  revivals: number[];
}

declare module '../commands' {
  interface AppCommands {
    /** What `night.start` would agree to. It changes nothing. */
    'night.terms'(input: NightRequest): NightTerms;
    /** Names the projects with live runs, and `folder` if there is none or it is a repository. */
    'night.survey'(input: { folder?: string }): Survey;
    /** All of a project's pre-flight but its check. `env` counts where it has no live run. */
    'night.probe'(input: { project: string; env?: Record<string, string> }): Finding[];
    /** Runs the project's check, which can take many minutes. */
    'night.tryCheck'(input: { project: string; env?: Record<string, string> }): Finding[];
    /** During a night, it changes the terms. */
    'night.start'(input: NightRequest): Night;
    /** Resolves to whether there was a night to end. */
    'night.end'(input: object): boolean;
    'app.revive'(input: Testament): void;
  }
}

declare module '../../engine/types' {
  interface World {
    night: Night | null;
  }
}

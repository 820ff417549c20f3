import type { z } from 'zod';
import type { Phrase } from '../phrase';
import type { Settings } from '../settings/schema';

// Each feature adds its own entries to these maps with `declare module`, so none of them grows here.

/** Each feature's part of a run's state. */
export interface Slices {}
/** What has happened (past tense), and what one feature asks of another (imperative). */
export interface Events {
  /** Time passed, or the settings or the world changed. */
  tick: object;
  'feature.failed': { feature: string; error: string };
}
/** What the user asks of one run, with validated input. */
export interface RunCommands {}
/** What the host does for the core. */
export interface Effects {
  'journal.append': { entry: JournalEntry };
}
/** The run's history, one line each. */
export interface JournalEntries {}
/** Facts that hold for all runs. Services publish them; features and windows read them. */
export interface World {}

export type Tagged<Map, Tag extends string = 'type'> = {
  [Name in keyof Map]: Record<Tag, Name> & Map[Name];
}[keyof Map];

export type Messages = Events & RunCommands;
export type RunEvent = Tagged<Messages>;
export type Effect = Tagged<Effects>;
export type JournalEntry = Tagged<JournalEntries, 'kind'> & { at: number };

export interface Run extends Slices {
  id: string;
  /** The folder that the user picked. */
  project: string;
  createdAt: number;
}

export interface Surroundings {
  now: number;
  settings: Settings;
  world: Partial<World>;
  newId(): string;
}

export interface Context extends Surroundings {
  /** The run as it was before this handler; a feature changes only its own slice. */
  run: Readonly<Run>;
  emit(event: RunEvent): void;
  effect(effect: Effect): void;
  record(entry: Tagged<JournalEntries, 'kind'>): void;
  /** Saves the run before this step's effects. With `or-refuse`, a command that cannot be saved is turned down. */
  persist(level?: 'or-refuse'): void;
  /** For `settle`: whether the deadline has passed. If not, the run is woken then. */
  reached(deadline: number | undefined): boolean;
}

/** Most urgent first. The names are part of the CLI's output. */
export const runStates = [
  'interrupted',
  'exited',
  'unsupervised',
  'needs-you',
  'handoff',
  'starting',
  'working',
  'paused',
  'idle',
] as const;
export type RunState = (typeof runStates)[number];

export interface Status {
  state: RunState;
  activity: Phrase;
  /** When the run will go on by itself. */
  until?: number;
}

export interface CommandSpec {
  input: z.ZodType<object>;
  /** Off unless stated, because an agent can run the CLI. */
  cli?: true;
}

export type InputsOf<Specs extends Record<string, CommandSpec>> = {
  [Name in keyof Specs]: string extends keyof z.output<Specs[Name]['input']> ? object : z.output<Specs[Name]['input']>;
};

export interface Feature<Name extends keyof Slices = keyof Slices> {
  name: Name;
  initial: Slices[Name];
  commands?: Record<string, CommandSpec>;
  /** Features that must have their say before this one. Nothing else may depend on the order. */
  after?: (keyof Slices)[];
  /** Should it throw, the calls that wait are denied instead of let through unjudged. */
  failsClosed?: true;
  /** Handlers change `state` in place (it is an immer draft). A command's handler turns it down by throwing a Refusal. */
  on: { [Type in keyof Messages]?: (state: Slices[Name], event: Messages[Type], ctx: Context) => void };
  /** Runs whenever all events are handled, until nothing changes: the place for "as soon as" rules and deadlines. */
  settle?(state: Slices[Name], ctx: Context): void;
  status?(run: Run): Status | undefined;
}

export type AnyFeature = { [Name in keyof Slices]: Feature<Name> }[keyof Slices];

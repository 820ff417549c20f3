import type { JournalEntries, JournalEntry, RunCommands, World } from '../engine/types';
import type { Phrase } from '../phrase';
import type { LaunchOptions } from '../run/process/feature';
import type { SettingsLayers } from '../settings/layers';
import type { RunView } from './run-view';

export interface OpenRun extends Partial<LaunchOptions> {
  folder: string;
  prompt?: string;
  /** The caller's environment, when it is a terminal's. */
  env?: Record<string, string>;
}

export interface ClientCheck {
  verdict: 'ok' | 'missing' | 'too-old';
  path?: string;
  version?: string;
  minimum: string;
}

/** Commands for the app as a whole. Each service adds its own with `declare module`. */
export interface AppCommands {
  /** Resolves to the run's id. */
  'run.open'(input: OpenRun): string;
  'run.view'(input: { runId: string }): RunView;
  /** The runs in memory: live, interrupted and recently ended ones. */
  'run.list'(input: object): RunView[];
  /** Resumes the run if need be and shows its window. */
  'run.reopen'(input: { runId: string; env?: Record<string, string> }): void;
  /** Takes an ended run off the dashboard; it stays in the history. */
  'run.dismiss'(input: { runId: string }): void;
  /** Entries from byte `from` on, and where to go on reading. */
  'journal.read'(input: { runId: string; from?: number; kinds?: (keyof JournalEntries)[] }): JournalPage;
  /** The latest events of the core, each with the feature that emitted it. */
  'run.trace'(input: { runId: string }): string;
  /** What the user typed after `/cr`, run with the rights of the CLI. Resolves to its output. */
  'slash.run'(input: { runId: string; line: string; env: Record<string, string | undefined> }): string;
  'terminal.text'(input: { runId: string }): string;
  'settings.get'(input: { key: string; project?: string }): string;
  /** Resolves to the value as it was understood. */
  'settings.set'(input: { key: string; value: unknown; project?: string }): string;
  'settings.unset'(input: { key: string; project?: string }): void;
  'client.check'(input: { env?: Record<string, string> }): ClientCheck;
  'problem.list'(input: object): Phrase[];
  'problem.dismiss'(input: { id: string }): void;
}

export interface JournalPage {
  entries: JournalEntry[];
  next: number;
  more: boolean;
}

declare module '../engine/types' {
  interface World {
    settings: SettingsLayers;
    client: ClientCheck;
    recentProjects: string[];
    /** What went wrong outside any run: a corrupt file, a full disk, a hotkey that another app holds. */
    problems: { id: string; text: Phrase }[];
    demo: boolean;
  }
}

export type CommandName = keyof AppCommands | keyof RunCommands;

export type CommandInput<Name extends CommandName> = Name extends keyof AppCommands
  ? Parameters<AppCommands[Name]>[0]
  : Name extends keyof RunCommands
    ? RunCommands[Name] & { runId: string }
    : never;

export type CommandOutput<Name extends CommandName> = Name extends keyof AppCommands
  ? ReturnType<AppCommands[Name]>
  : void;

/** Runs a command; rejects with a Refusal. */
export type Call = <Name extends CommandName>(name: Name, input: CommandInput<Name>) => Promise<CommandOutput<Name>>;

export type CommandResult = { ok: true; value: unknown } | { ok: false; reason: Phrase };

/** What changed since a window's last update. A run is whole the first time, and null once it is gone. */
export interface Update {
  runs: Record<string, Partial<RunView> | null>;
  world: Partial<World>;
}

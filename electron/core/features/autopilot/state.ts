import { z } from 'zod';
import type { InputsOf } from '../../engine/types';
import type { NotesFile } from '../../run/notes/status';
import type { Target } from '../../run/process/feature';
import type { Threshold } from '../../settings/fields';

export type HandoffCause = 'threshold' | 'user' | 'feature';

export interface Handoff {
  /**
   * `preparing`: noting what the file holds now. `writing`: the agent was asked. `reading`: checking the file.
   * `waiting`: for background work. `asking`: for the user. `ready`: to clear once idle. `clearing`: awaiting the new context.
   */
  step: 'preparing' | 'writing' | 'reading' | 'waiting' | 'asking' | 'ready' | 'clearing';
  cause: HandoffCause;
  startedAt: number;
  path: string;
  tokens?: number;
  /** Write and verify the notes, and leave the context as it is. */
  notesOnly?: boolean;
  /** Take the file as it is, without asking the agent. */
  asItIs?: boolean;
  staleStamp?: string;
  reminded?: boolean;
  notes?: string;
  /** Whether the agent worked on after the notes were verified. */
  outdated?: boolean;
  approved?: boolean;
  deadline?: number;
  /** Set when the next context belongs to another model or agent. */
  next?: Target;
  clearSent?: boolean;
}

export interface Autopilot {
  handoff?: Handoff;
  completed: number;
  /** When the latest automatic handoffs finished. */
  recent: number[];
  paused: boolean;
  /** For this context. */
  calledOff?: boolean;
  snoozedTo?: number;
  /** The notes ended the work; only a new prompt starts another handoff. */
  resting?: boolean;
  /** Replaces the configured threshold, and applies even with Autopilot off. */
  imposed?: Threshold;
}

const noInput = { input: z.object({}), cli: true } as const;

export const commands = {
  'handoff.now': noInput,
  'handoff.later': noInput,
  'handoff.callOff': noInput,
  /** Starts a fresh context from the notes file as it stands. */
  'handoff.fromNotes': { input: z.object({}) },
  'autopilot.pause': { input: z.object({ paused: z.boolean() }), cli: true },
} as const;

declare module '../../engine/types' {
  interface Slices {
    autopilot: Autopilot;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    /** Another feature's request. If a handoff is under way, it takes on these wishes. */
    'handoff.start': { notesOnly?: boolean; asItIs?: boolean; next?: Target };
    /** A handoff that has no notes yet ends with them, and leaves the context as it is. */
    'handoff.stopAtNotes': object;
    'notes.read': { file?: NotesFile };
    /** The context is about to go. A feature may answer with `handoff.route`. */
    'handoff.clearing': { notes: string };
    'handoff.route': { next: Target };
    'handoff.ended': { outcome: 'continued' | 'notes-only' | 'done' | 'needs-user' | 'called-off' };
    'autopilot.impose': { threshold?: Threshold };
  }
  interface Effects {
    'notes.read': { path: string };
  }
  interface JournalEntries {
    handoff: { number: number; cause: HandoffCause; startedAt: number; tokens?: number };
  }
}

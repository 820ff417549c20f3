import { z } from 'zod';
import type { InputsOf } from '../../engine/types';

export interface Autopilot {
  /** When the latest automatic handoffs finished. */
  recent: number[];
  paused: boolean;
  /** For this context. */
  calledOff?: boolean;
  snoozedTo?: number;
  /** The notes ended the work; only a new prompt starts another handoff. */
  resting?: boolean;
  /** The notes ended the work, and yet it went on by itself. */
  outlastsNotes?: boolean;
  /** A compaction was held off, and no response has come since. */
  isHoldingCompaction?: boolean;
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
}

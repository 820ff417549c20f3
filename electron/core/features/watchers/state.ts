import { z } from 'zod';
import type { InputsOf } from '../../engine/types';
import type { Phrase } from '../../phrase';
import { maxTextLength } from '../../run/inbox/feature';

export const wakeModes = ['warm', 'fresh', 'cheaper'] as const;
export type WakeMode = (typeof wakeModes)[number];

export interface Watcher {
  id: string;
  at: number;
  message: string;
  wake: WakeMode;
}

export interface Waking {
  how: 'warm' | 'fresh';
  reason: Phrase;
}

export interface Watchers {
  /** Soonest first. */
  pending: Watcher[];
  /** It is tried once for each stretch of work. */
  askedForNotes?: boolean;
  /** No wake-up starts a process while the app is starting or quitting. */
  notBefore?: number;
  /** The wait that the open offer proposes. */
  offeredMs?: number;
  last?: Waking & { at: number };
}

/** The times that the leading words can mean, and the words that follow them. */
export interface WatchReading {
  times: number[];
  message: string;
}

const watcherId = z.object({ watcherId: z.string() });

export const commands = {
  'watcher.add': {
    input: z.object({ at: z.number(), message: z.string().max(maxTextLength), wake: z.enum(wakeModes) }),
    cli: true,
  },
  'watcher.cancel': { input: watcherId, cli: true },
  'watcher.wakeNow': { input: watcherId },
} as const;

declare module '../../engine/types' {
  interface Slices {
    watchers: Watchers;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface JournalEntries {
    wake: Waking & { excerpt: string };
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    'watcher.read'(input: { words: string[] }): WatchReading;
  }
}

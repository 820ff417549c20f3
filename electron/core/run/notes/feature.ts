import type { Feature } from '../../engine/types';
import { type NotesFile, writesNotes } from './file';
import { type NotesStatus, statusOf } from './status';

export interface Notes {
  /** The file that this run writes them to, once it has been asked to. */
  path?: string;
  /** The latest that were verified. */
  last?: { text: string; status: NotesStatus; at: number };
  /** No work has been done in this conversation since. Only then may its context go. */
  coversWork: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    notes: Notes;
  }
  interface Events {
    'notes.located': { path: string; file?: NotesFile };
    'notes.read': { file?: NotesFile; isTooLarge?: boolean };
    'notes.verified': { text: string };
    'notes.outdated': object;
  }
  interface Effects {
    /** Finds a file for this run's notes that is nobody else's, and keeps it out of commits. */
    'notes.locate': object;
    'notes.read': { path: string };
  }
  interface JournalEntries {
    notes: { text: string; status: NotesStatus };
  }
}

function outdate(state: Notes): void {
  state.coversWork = false;
}

export const notes: Feature<'notes'> = {
  name: 'notes',
  initial: { coversWork: false },
  on: {
    'notes.located'(state, { path }) {
      state.path = path;
    },
    'tool.requested'(_state, { gate, call }, ctx) {
      // Sentinel asked for this write, wherever the agent's shell has gone and whatever its permission mode.
      if (writesNotes(call, ctx.run)) ctx.emit({ type: 'gate.release', gate, by: 'notes', approved: true });
    },
    'notes.verified'(state, { text }, ctx) {
      const status = statusOf(text);
      if (text !== state.last?.text || !state.coversWork) ctx.record({ kind: 'notes', text, status });
      state.last = { text, status, at: ctx.now };
      state.coversWork = true;
      ctx.persist();
    },
    'notes.outdated': outdate,
    'turn.started': outdate,
    'turn.reopened': outdate,
    'context.changed'(state, { source }) {
      if (source === 'resume') outdate(state);
    },
  },
};

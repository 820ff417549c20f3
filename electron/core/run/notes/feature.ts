import type { Feature } from '../../engine/types';
import { type NotesStatus, statusOf } from './status';

export interface Notes {
  /** The latest that were verified. */
  last?: { path: string; text: string; status: NotesStatus; at: number };
  /** No work has been done in this conversation since. Only then may its context go. */
  coversWork: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    notes: Notes;
  }
  interface Events {
    'notes.verified': { path: string; text: string };
    'notes.outdated': object;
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
    'notes.verified'(state, { path, text }, ctx) {
      const status = statusOf(text);
      state.last = { path, text, status, at: ctx.now };
      state.coversWork = true;
      ctx.persist();
    },
    'notes.outdated': outdate,
    'turn.started': outdate,
    'context.changed'(state, { source }) {
      if (source === 'resume') outdate(state);
    },
  },
};

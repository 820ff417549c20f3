import type { Context, Feature } from '../../engine/types';
import type { Hold } from './rules';

const pauseCauses = ['limit', 'budget', 'watcher'] as const;
export type PauseCause = (typeof pauseCauses)[number];

interface HoldState {
  since: number;
  /** Its cause has come back again and again, or will not pass by itself. */
  isPersistent?: boolean;
}

export interface WakeUp {
  at: number;
  wantsFreshContext: boolean;
}

interface Agenda {
  holds: Partial<Record<Hold, HoldState>>;
  /** When the run is next due to go on by itself. */
  wakeUp?: WakeUp;
}

declare module '../../engine/types' {
  interface Slices {
    agenda: Agenda;
  }
  interface Events {
    'agenda.hold': { hold: Hold; isPersistent?: boolean };
    'agenda.release': { hold: Hold };
    'agenda.schedule': { wakeUp?: WakeUp };
  }
  interface JournalEntries {
    /** Written when the pause is over. */
    pause: { cause: PauseCause; startedAt: number };
  }
}

export const hold = (ctx: Context, name: Hold): void => ctx.emit({ type: 'agenda.hold', hold: name });
export const release = (ctx: Context, name: Hold): void => ctx.emit({ type: 'agenda.release', hold: name });

/** Keeps why a run may not go on, and when it will. What that means for each message is in `rules.ts`. */
export const agenda: Feature<'agenda'> = {
  name: 'agenda',
  initial: { holds: {} },
  on: {
    'agenda.hold'({ holds }, { hold: name, isPersistent }, ctx) {
      holds[name] = { since: holds[name]?.since ?? ctx.now, isPersistent };
      ctx.persist();
    },
    'agenda.release'({ holds }, { hold: name }, ctx) {
      const startedAt = holds[name]?.since;
      if (startedAt === undefined) return;
      delete holds[name];
      const cause = pauseCauses.find((pause) => pause === name);
      if (cause && ctx.now > startedAt) ctx.record({ kind: 'pause', cause, startedAt });
      ctx.persist();
    },
    'agenda.schedule'(state, { wakeUp }) {
      state.wakeUp = wakeUp;
    },
  },
};

import type { Feature } from '../../engine/types';
import type { Phrase } from '../../phrase';
import { hasCheckpoint } from '../workspace/feature';
import type { Flag, Verification } from './types';

interface OutcomeFacts {
  /** The project's check, as it is set now. */
  command?: string;
  /** The last one, which may be stale: see `currentCheck`. */
  check?: Verification;
  /** Files have changed since the last check, or may have, and no checkpoint shows it. */
  hasUnseenChanges: boolean;
  /** Between the run's first checkpoint and its work, and from the last check's output. */
  flags: Flag[];
  /** Why the check that was due did not run. */
  obstacle?: Phrase;
  /** The agent's reason, until its next turn. */
  gaveUp?: string;
}

declare module '../../engine/types' {
  interface Slices {
    outcome: OutcomeFacts;
  }
  interface Events {
    /** The agent has stopped. A feature with something to do before the check answers with `verify.hold`. */
    'verify.due': object;
    'verify.hold': { by: string };
    'verify.release': { by: string };
    'outcome.checked': { check: Verification };
    'outcome.obstructed': { obstacle: Phrase };
    'outcome.flagged': { flags: Flag[] };
    /** The folder was compared with what the check saw. */
    'outcome.compared': { hasChanged: boolean };
    'agent.gaveUp': { reason: string };
  }
  interface JournalEntries {
    verification: Pick<Verification, 'command' | 'passed' | 'durationMs'>;
  }
}

/** What Sentinel itself has found out about the run's work. */
export const outcome: Feature<'outcome'> = {
  name: 'outcome',
  initial: { hasUnseenChanges: false, flags: [] },
  on: {
    'outcome.checked'(state, { check }, ctx) {
      state.check = check;
      state.hasUnseenChanges = false;
      state.obstacle = undefined;
      ctx.record({ kind: 'verification', command: check.command, passed: check.passed, durationMs: check.durationMs });
      ctx.persist();
    },
    'outcome.obstructed'(state, { obstacle }) {
      state.obstacle = obstacle;
    },
    'outcome.flagged'(state, { flags }) {
      state.flags = flags;
    },
    'outcome.compared'(state, { hasChanged }) {
      state.hasUnseenChanges = hasChanged;
    },
    'tool.finished'(state, { call: { action } }, { run, settings }) {
      const isTracked = settings['checkpoints.enabled'] && hasCheckpoint(run);
      if (!isTracked && (action.kind === 'edit' || action.kind === 'shell')) state.hasUnseenChanges = true;
    },
    'agent.gaveUp'(state, { reason }, ctx) {
      state.gaveUp = reason;
      ctx.persist();
    },
    'turn.started'(state) {
      state.gaveUp = undefined;
      state.obstacle = undefined;
    },
  },
  settle(state, { settings }) {
    state.command = settings['verify.command'] || undefined;
  },
};

import type { Threshold } from '../../settings/fields';
import type { Question } from '../inbox/feature';
import type { Target } from '../process/feature';

/** `stuck`: the agent cannot go on, so its turn is not waited for. */
export type RenewalCause =
  | 'threshold'
  | 'user'
  | 'stuck'
  | 'budget'
  | 'cache'
  | 'cascade'
  | 'model-switch'
  | 'permit'
  | 'queue'
  | 'router'
  | 'wake-up';

/**
 * `notes` are what the work goes on from. `write`: new ones. `reuse`: the last ones if they cover the work, else new ones.
 * `file`: the file as it stands, on the user's word. `salvage`: none can be had, so all that Sentinel knows stands in
 * for them. `target` is another model or agent.
 */
export type RenewalRequest = { cause: RenewalCause; target?: Target } & (
  | ({ notes: 'write'; context: 'keep' | 'fresh' } & Pick<Renewal, 'confirmation' | 'isWorkLeft'>)
  | { notes: 'reuse' | 'file'; context: 'fresh' }
  | { notes: 'salvage'; context: 'fresh'; cause: 'stuck' }
  /** With `keep`, only the process is renewed. */
  | { notes: 'none'; context: 'keep' | 'compact' }
  | { notes: 'none'; context: 'fresh'; cause: 'stuck' | 'user' }
);

export type Phase =
  /** Finding the notes file, and what it holds now. */
  | { name: 'preparing' }
  /** The agent has been asked; then the file is being checked. A file with `staleStamp` is not new. */
  | { name: 'writing' | 'checking'; staleStamp?: string; wasReminded: boolean }
  /** No notes came, and the user has been asked. */
  | { name: 'lacking'; staleStamp?: string }
  /** Reading the file that the user vouched for. */
  | { name: 'loading' }
  /** For the turn and for background work to end. */
  | { name: 'waiting' }
  | { name: 'confirming' }
  /** Features have had their say on the target; the context goes once the agent is idle. */
  | { name: 'ready' }
  /** Awaiting the new context. Without a deadline, it is a launch that is awaited, or the user has been told. */
  | { name: 'clearing'; deadline?: number }
  /** A compaction with no notes. */
  | { name: 'compacting'; deadline?: number };

export interface Renewal {
  cause: RenewalCause;
  notes: RenewalRequest['notes'];
  context: RenewalRequest['context'];
  target?: Target;
  phase: Phase;
  startedAt: number;
  tokens?: number;
  /** Asked before the context goes. */
  confirmation?: Question;
  /** The work goes on, whatever the notes will say. */
  isWorkLeft?: boolean;
  isConfirmed?: boolean;
  /** Set once there are notes: until when background work is waited for. */
  waitsUntil?: number;
}

export interface Renewals {
  current?: Renewal;
  /** A new process for the same conversation, once the agent is idle. */
  restart?: { cause: RenewalCause; target?: Target };
  /** That restart came in mid-turn, before the turn's next calls could run. */
  droppedCalls?: boolean;
  /** Those that carried notes to a fresh context. */
  handoffs: number;
  /** The present model's own, which applies in place of Autopilot's, even with that off. */
  imposedThreshold?: Threshold;
}

export type RenewalOutcome = 'continued' | 'notes-only' | 'compacted' | 'done' | 'needs-user' | 'called-off';

declare module '../../engine/types' {
  interface Slices {
    renewal: Renewals;
  }
  interface Events {
    /** One that is under way takes on its target, and its wish for a fresh context. */
    'renewal.request': { request: RenewalRequest };
    'renewal.started': { cause: RenewalCause };
    /** One that has no notes yet ends with them, and leaves the context as it is. */
    'renewal.stopAtNotes': object;
    'renewal.callOff': { carriesOn: boolean };
    /** The context is about to go. A feature may answer with `renewal.route`. */
    'renewal.clearing': { notes: string };
    'renewal.route': { target: Target };
    'renewal.ended': { cause: RenewalCause; outcome: RenewalOutcome };
    'renewal.imposeThreshold': { threshold?: Threshold };
    /** A fresh context would serve the work, if automatic handoffs are on. */
    'handoff.suggested': { cause: RenewalCause };
  }
  interface JournalEntries {
    handoff: { number: number; cause: RenewalCause; startedAt: number; tokens?: number };
  }
}

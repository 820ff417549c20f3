import type { Phrase } from '../../phrase';

/** The most pressing first. The names are part of the CLI's output. */
export const outcomes = ['failing', 'blocked', 'unchecked', 'done'] as const;
export type Outcome = (typeof outcomes)[number];

/** Sentinel's own run of a project's check. */
export interface Verification {
  command: string;
  passed: boolean;
  /** Its end, with secrets masked. */
  output: string;
  at: number;
  durationMs: number;
  timedOut: boolean;
  sandboxed: boolean;
  /** It failed in the same way before the agent began. */
  failedBefore: boolean;
  /** The checkpoint whose files it checked, and the run's `workTree` then. Neither is there without checkpoints. */
  checkpoint?: string;
  tree?: string;
}

export type FlagKind = 'test-deleted' | 'test-skipped' | 'test-weakened' | 'no-tests' | 'check-changed';

/** Something that makes a pass doubtful. */
export interface Flag {
  kind: FlagKind;
  /** From the run's folder, with `/` on every system. */
  path?: string;
  words: Phrase;
}

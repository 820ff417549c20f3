export const checkpointReasons = [
  'start',
  'prompt',
  'tools',
  'turn',
  'milestone',
  'handoff',
  'before-delete',
  'before-restore',
  'restored',
] as const;
export type CheckpointReason = (typeof checkpointReasons)[number];

/** A folder's files at one moment. */
export interface Snapshot {
  /** Git's hash of all that is held: equal exactly when the files' names, bytes and executable bits are. */
  tree: string;
  /** Names the record of what a git tree cannot say: exact modes, empty folders, and what is ignored or not held. */
  manifest: string;
  /** The user's own HEAD. */
  head?: string;
}

export interface Checkpoint extends Snapshot {
  id: string;
  runId: string;
  at: number;
  reason: CheckpointReason;
  /** How many files differ from the run's checkpoint before it. */
  files: number;
}

/** Something on the disk that a checkpoint does not hold. A folder's path ends in `/`. */
export interface Gap {
  path: string;
  why: 'ignored' | 'huge' | 'repository' | 'unreadable' | 'special' | 'outside' | 'failed';
}

export interface ChangedFile {
  /** From the workspace's folder, with `/` on every system. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The old path of a renamed file. */
  from?: string;
  /** Why it has neither lines nor content. */
  withheld?: 'ignored' | 'binary' | 'huge';
  added?: number;
  removed?: number;
}

export interface RestorePlan {
  write: string[];
  remove: string[];
  /** These differ, but stay as they are, since changing them could not be undone. */
  left: string[];
  /** The user's HEAD is not where it was at the checkpoint. A restore never moves it. */
  headMoved: boolean;
}

import type { Phrase } from '../../phrase';
import type { ChangedFile } from '../../run/workspace/types';

/** Which of a run's changes. With none of these, all of them. */
export interface Scope {
  /** A checkpoint's id: what changed from the one before it. */
  step?: string;
  /** A time: what changed after it. */
  since?: number;
  /** A commit or a branch: what changed from its first parent, or from `base`. */
  commit?: string;
  base?: string;
}

export interface ReviewFile extends ChangedFile {
  /** Names this very change, so a mark on it lapses when either side moves. */
  version: string;
}

/** The changes as they were at one moment. Reading and reverting go by its `id`, so they act on what was drawn. */
export interface Listing {
  id: string;
  files: ReviewFile[];
  canRevert: boolean;
  /** The checkpoint that it ends at, if it follows the run. */
  upTo?: { tree: string; at: number };
}

/** A side on which the file does not exist has no text. Only a file with both sides has hunks. */
export interface FileText {
  oldText?: string;
  newText?: string;
  /** A unified diff without its header. */
  hunks: string;
  /** Set when the file became, or ceased to be, a program or a link. */
  kinds?: { old: FileKind; new: FileKind };
}

export type FileKind = 'file' | 'executable' | 'link';

/** The checkpoints around a revert, and the files that it touched. */
export interface Reverted {
  before: string;
  after: string;
  paths: string[];
}

export interface CommitLine {
  hash: string;
  subject: string;
}

export interface Outgoing {
  /** As the command names them, or as git would choose. */
  branch: string;
  target: string;
  /** The newest few of `count`. */
  commits: CommitLine[];
  count: number;
  /** How many commits the target has that the branch lacks. */
  behind: number;
  /** The command does other work first, which may add commits. */
  mayGrow: boolean;
}

interface InListing {
  runId: string;
  listing: string;
  path: string;
}

declare module '../commands' {
  interface AppCommands {
    'review.list'(input: { runId: string; scope: Scope }): Listing | { failure: Phrase };
    /** Null if the content is withheld. */
    'review.read'(input: InListing): FileText | null;
    /** The whole file, or its hunk with this index. Null if it worked, but no checkpoint could be taken afterwards. */
    'review.revert'(input: InListing & { hunk?: number }): Reverted | null;
    'review.undo'(input: { runId: string } & Reverted): void;
    /** Sends all comments as one message, and resumes the run if it has ended. */
    'review.send'(input: { runId: string }): void;
    /** Those made since the run began, newest first. */
    'review.commits'(input: { runId: string }): CommitLine[];
    /** What the card's command would push. Empty if it is no push, or if that cannot be told. */
    'review.outgoing'(input: { runId: string; itemId: string }): Outgoing[];
  }
}

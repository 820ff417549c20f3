import { type Phrase, phrase } from '../phrase';
import type { ChangedFile, Checkpoint, CheckpointReason, Gap, RestorePlan } from '../run/workspace/types';

export interface RestorePreview extends RestorePlan {
  warnings: Phrase[];
}

/** Checkpoints' ids. Without them, it goes from the first in the run's folder to the files as they are now. */
export interface Span {
  runId: string;
  from?: string;
  to?: string;
}

interface RestoreRequest {
  runId: string;
  id: string;
  /** Files or folders: absolute, or from `cwd` if that is in the checkpoint's folder, or else from that folder. */
  paths?: string[];
  cwd?: string;
}

declare module './commands' {
  interface AppCommands {
    /** Oldest first. The gaps are the latest one's. */
    'checkpoints.list'(input: { runId: string }): {
      checkpoints: (Checkpoint & { folder: string })[];
      gaps: Gap[];
      failure?: Phrase;
    };
    'checkpoints.changes'(input: Span & { renames?: boolean }): ChangedFile[];
    /** A unified diff without its header. Null if the file's content is withheld. */
    'checkpoints.patch'(input: Span & { path: string }): string | null;
    'checkpoints.preview'(input: RestoreRequest): RestorePreview;
    /** Restoring `undoId` takes it back. */
    'checkpoints.restore'(input: RestoreRequest): RestorePreview & { undoId: string };
  }
}

export const reasonWords: Record<CheckpointReason, Phrase> = {
  start: phrase('Before the work began'),
  prompt: phrase('Before a prompt'),
  tools: phrase('After tool calls'),
  turn: phrase('End of a turn'),
  milestone: phrase('Milestone done'),
  handoff: phrase('At a handoff'),
  'before-delete': phrase('Before a deletion'),
  'before-restore': phrase('Before a restore'),
  restored: phrase('After a restore'),
};

export const gapWords: Record<Gap['why'], Phrase> = {
  ignored: phrase('An ignored folder, or an ignored file over 1 MB'),
  huge: phrase('Over 25 MB'),
  repository: phrase('A repository of its own'),
  unreadable: phrase('Could not be read'),
  special: phrase('Not an ordinary file'),
  outside: phrase('Outside the project'),
  failed: phrase('No checkpoint could be taken'),
};

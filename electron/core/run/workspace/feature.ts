import type { Feature, Run } from '../../engine/types';
import type { Phrase } from '../../phrase';
import type { Checkpoint } from './types';

interface WorkspaceFacts {
  /** Those in which the run has checkpoints, the current one last. */
  folders: string[];
  latest?: Checkpoint;
  /** The tree at which the work last changed. Ignored files and the notes do not move it, so a check can be bound to it. */
  workTree?: string;
  /** How many files differ between the first checkpoint in the current folder and the latest. */
  changedFiles: number;
  /** Why the last capture failed. */
  failure?: Phrase;
}

declare module '../../engine/types' {
  interface Slices {
    workspace: WorkspaceFacts;
  }
  interface Events {
    /** `paths` have changed since the checkpoint before, by whatever means. They leave out ignored files and the notes. */
    'checkpoint.taken': { folder: string; checkpoint: Checkpoint; paths: string[]; changedFiles: number };
    'checkpoint.failed': { cause: Phrase };
  }
}

export const folderOf = ({ process, project }: Pick<Run, 'process' | 'project'>): string => process.root ?? project;

/** Whether the run's folder has a checkpoint, and the last capture worked. */
export const hasCheckpoint = (run: Run): boolean =>
  run.workspace.failure === undefined && run.workspace.folders.at(-1) === folderOf(run);

/** What the checkpoints know of the run's folder. */
export const workspace: Feature<'workspace'> = {
  name: 'workspace',
  initial: { folders: [], changedFiles: 0 },
  on: {
    'checkpoint.taken'(state, { folder, checkpoint, paths, changedFiles }, { run }) {
      // One that was under way as the run moved, or that restores a folder which it has left.
      if (folder !== folderOf(run)) {
        if (!state.folders.includes(folder)) state.folders.unshift(folder);
        return;
      }
      const hasMoved = state.folders.at(-1) !== folder;
      if (hasMoved) state.folders = [...state.folders.filter((other) => other !== folder), folder];
      if (hasMoved || paths.length > 0 || checkpoint.reason === 'start') state.workTree = checkpoint.tree;
      state.latest = checkpoint;
      state.changedFiles = changedFiles;
      state.failure = undefined;
    },
    'checkpoint.failed'(state, { cause }) {
      state.failure = cause;
    },
  },
};

export interface ChangedFile {
  path: string;
  change: 'added' | 'modified' | 'deleted' | 'untracked';
  /** Lines. Unknown for a binary or untracked file. */
  added?: number;
  removed?: number;
}

export interface Changes {
  /** None while HEAD is detached. */
  branch?: string;
  ahead: number;
  behind: number;
  uncommitted: number;
  /** Since the run began, as are the files. */
  commits: number;
  /** The first of `total`. */
  files: ChangedFile[];
  total: number;
}

export type FileDiff = { kind: 'text'; text: string } | { kind: 'binary' } | { kind: 'huge' };

declare module '../commands' {
  interface AppCommands {
    /** Null where there is no repository, or git cannot read it. */
    'git.changes'(input: { runId: string }): Changes | null;
    'git.diff'(input: { runId: string; path: string }): FileDiff;
  }
}

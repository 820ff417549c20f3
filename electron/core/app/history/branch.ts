export interface Branch {
  /** None while HEAD is detached. */
  name?: string;
  ahead: number;
  behind: number;
  uncommitted: number;
  /** Since the run began. */
  commits: number;
}

declare module '../commands' {
  interface AppCommands {
    /** Null where there is no repository, or git cannot read it. */
    'git.branch'(input: { runId: string }): Branch | null;
  }
}

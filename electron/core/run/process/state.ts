import type { Phrase } from '../../phrase';
import type { LaunchOptions, Target } from './feature';
import type { LaunchRefusal } from './refusals';

export interface Process {
  /** `interrupted`: it was running when the app ended. */
  phase: 'exited' | 'interrupted' | 'starting' | 'running' | 'stopping';
  options: LaunchOptions;
  target: Target;
  /** Marks the current launch's processes, so that only they are ever ended. */
  launchId?: string;
  launchedAt?: number;
  endedAt?: number;
  exitCode?: number;
  /** Where the agent works: the project, or its worktree. */
  root?: string;
  unsupervised: boolean;
  bridge: boolean;
  failure?: Phrase;
  next?: Target & { fresh: boolean };
  /** Whether the current launch begins a new conversation. */
  isFresh?: boolean;
  refusals?: LaunchRefusal[];
  /** The launch is only there to show the question about trust, which must be answered before a worktree is made. */
  seeksTrust?: boolean;
  crashes: number[];
  restartAt?: number;
}

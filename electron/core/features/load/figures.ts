import { minute } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { Levels, Resource } from './pressure';
import type { Job } from './slots';

export const historySpan = 10 * minute;

export interface Sample extends Levels {
  at: number;
}

export interface Reading extends Sample {
  availableBytes?: number;
  totalBytes?: number;
  swapBytes?: number;
  battery?: { percent: number; pluggedIn: boolean };
}

/** What some processes take. `cpu` is a percentage of the whole machine, known from their second listing on. */
export interface Share {
  cpu?: number;
  memoryBytes: number;
  /** The name of the one that takes most. */
  busiest?: string;
}

export interface LoadFigures {
  reading?: Reading;
  /** By run. */
  shares: Record<string, Share>;
  slotsInUse: number;
  /** Those that run, and then the line in its order. */
  jobs: (Job & { runId: string; share?: Share })[];
}

declare module '../../engine/types' {
  interface World {
    /** What is over its ceiling. Empty when there is no pressure. */
    pressure: Resource[];
    /** Kept up to date only while a window is in view. */
    load: LoadFigures;
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    /** Asking also says that a gauge is in view, until the reading after next. */
    'load.history'(input: object): Sample[];
    /** Ends the processes of one running command. */
    'job.stop'(input: { runId: string; jobId: string }): void;
  }
}

export function describePressure(over: readonly Resource[]): Phrase {
  if (over.length > 1) return phrase('CPU and memory are over their ceilings');
  return over[0] === 'cpu' ? phrase('CPU is over its ceiling') : phrase('Memory is over its ceiling');
}

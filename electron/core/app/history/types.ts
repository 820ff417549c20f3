import type { ContextRecord } from '../../run/usage/feature';

export interface PastRun {
  id: string;
  name: string;
  branch?: string;
  project: string;
  /** Its beginning. */
  objective: string;
  state: 'live' | 'interrupted' | 'ended';
  createdAt: number;
  endedAt?: number;
  costUsd?: number;
  contexts: Pick<ContextRecord, 'startedAt' | 'model' | 'costUsd'>[];
}

export interface DailyCost {
  runId: string;
  project: string;
  /** Local midnight. */
  day: number;
  usd: number;
}

declare module '../commands' {
  interface AppCommands {
    /** The runs whose project, objective or notes hold every word of `query`, newest first. */
    'history.list'(input: { query?: string }): PastRun[];
    'history.costs'(input: object): DailyCost[];
    /** Goes on with an ended run in a fresh context, from the stored copy of its last notes. */
    'history.startFresh'(input: { runId: string }): void;
    'history.delete'(input: { runId: string }): void;
  }
}

declare module '../../engine/types' {
  interface World {
    /** The user's, which windows show as `~`. */
    homeFolder: string;
  }
}

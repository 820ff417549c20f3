import { z } from 'zod';
import type { InputsOf } from '../../engine/types';
import type { Settings } from '../../settings/schema';
import type { Gauge } from './gauges';

export type Priority = Settings['budget.priority'];

export interface Spending {
  usd: number;
  workedMs: number;
  handoffs: number;
}

export interface SharedSpending extends Spending {
  since: number;
  /** The highest among the runs that have work. */
  topPriority?: Priority;
  /** In dollars, for all runs together. */
  costToFinish?: number;
}

export interface Stop {
  gauge: Gauge;
  /** `finishing`: the agent may end its step and write the notes. `halted`: nothing more is spent. */
  step: 'finishing' | 'halted';
  /** Whether the notes were asked for. */
  finished?: boolean;
  /** Whether the agent was told to stop in mid-work, and so must be told to go on. */
  cutShort?: boolean;
  /** The user chose to stay paused. */
  answered?: boolean;
  /** It holds until the user lets the run go on, even if its limit is lifted. */
  kept?: boolean;
  /** While finishing. */
  calls: { main: number; subagents: number };
}

export interface Budget {
  workedMs: number;
  /** Work since then is not yet in `workedMs`. */
  workingSince?: number;
  /** `key` tells when the time must be worked out again. */
  stopBy?: { key: string; at: number };
  /** The marks that the user was told of, and the limits that they let this run pass. */
  told: string[];
  waived: string[];
  stop?: Stop;
  /** The run's cost at each of its latest requests, and the subagents at work. */
  costAtSteps: { usd: number; subagents: number }[];
  subagents: string[];
}

export const runBudgetNames = ['usd', 'hours', 'handoffs', 'action', 'priority'] as const;

export const commands = {
  /** For this run alone, as the user typed them. `default` goes back to the project's setting. */
  'budget.set': { input: z.object({ values: z.partialRecord(z.enum(runBudgetNames), z.string()) }), cli: true },
  /** Raises the limit that stopped the run, or lets this run pass a shared one. */
  'budget.goOn': { input: z.object({}) },
} as const;

declare module '../../engine/types' {
  interface Slices {
    budget: Budget;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    /** The shared limits are about to be lifted, but not so that work goes on. */
    'budget.keepStop': object;
  }
  interface World {
    /** Null while no shared limit is set. */
    sharedSpending: SharedSpending | null;
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    'budget.read'(input: { runId?: string }): Gauge[];
    'budget.reset'(input: object): void;
  }
}

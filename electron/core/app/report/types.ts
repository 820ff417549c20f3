import type { RunState } from '../../engine/types';
import type { Phrase } from '../../phrase';
import type { Flag, Outcome } from '../../run/outcome/types';

export type SpanKind = 'working' | 'you' | 'limit' | 'budget' | 'watcher';
export type MarkKind = 'milestone' | 'handoff' | 'mission' | 'decision' | 'refusal' | 'wake' | 'crash' | 'rescue';

export interface Span {
  kind: SpanKind;
  from: number;
  to: number;
}

export interface Mark {
  kind: MarkKind;
  at: number;
  text: Phrase;
}

/** What adds up over runs. */
export interface Figures {
  milestones: number;
  missions: number;
  checksPassed: number;
  checksFailed: number;
  files: number;
  commits: number;
  handoffs: number;
  decisions: number;
  refusals: number;
  limits: number;
  wakeUps: number;
  /** Null if no cost was reported. */
  costUsd: number | null;
  workedMs: number;
  /** For the user, a usage limit or a budget. A parked run loses no time. */
  waitedMs: number;
}

export interface Need {
  runId: string;
  project: string;
  name: string;
  branch: string | null;
  /** Set for an item of the inbox. */
  itemId?: string;
  title: Phrase;
  detail?: Phrase;
}

export interface RunReport {
  id: string;
  project: string;
  objective?: string;
  /** Set on the run of a task. */
  taskId?: string;
  name: string;
  branch: string | null;
  state: RunState;
  /** As it stands now, whatever the period. */
  outcome: Outcome | null;
  /** Why that is its outcome, or else what it is doing. */
  reason: Phrase;
  flags: Flag[];
  figures: Figures;
  milestones: string[];
  /** The latest result of each check that the agent ran itself. */
  checks: { command: string; ok: boolean }[];
  files: string[];
  commits: { hash: string; subject: string }[];
  refusals: { summary: string; reason?: Phrase }[];
  /** In order, and none overlaps another. */
  spans: Span[];
  marks: Mark[];
}

export interface Report {
  since: number;
  until: number;
  /** Whether it covers just what has not been marked as reviewed. */
  isUnreviewed: boolean;
  needs: Need[];
  totals: Figures;
  runs: RunReport[];
}

declare module '../commands' {
  interface AppCommands {
    /** `since` is a time or a duration, in words. */
    'report.read'(input: { since?: string; runId?: string }): Report;
    /** `until` is that of the report which was read, so that what happened since is not lost. */
    'report.markReviewed'(input: { until: number }): void;
  }
}

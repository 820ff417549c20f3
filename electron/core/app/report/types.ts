import type { RunState } from '../../engine/types';
import type { Phrase } from '../../phrase';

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
  /** Set for an item of the inbox. */
  itemId?: string;
  title: Phrase;
  detail?: Phrase;
}

export interface RunReport {
  id: string;
  project: string;
  objective?: string;
  state: RunState;
  figures: Figures;
  milestones: string[];
  /** Each command's latest result. */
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
  /** Whether `since` is when the user left. */
  sinceLeaving: boolean;
  needs: Need[];
  totals: Figures;
  runs: RunReport[];
}

declare module '../commands' {
  interface AppCommands {
    /** `since` is a time or a duration, in words. */
    'report.read'(input: { since?: string; runId?: string }): Report;
  }
}

import { z } from 'zod';
import { day } from '../../format';
import type { Phrase } from '../../phrase';

/** The names are part of the CLI's output. */
export const taskStates = [
  'queued',
  'working',
  'checking',
  'ready',
  'failing',
  'blocked',
  'merged',
  'discarded',
] as const;
export type TaskState = (typeof taskStates)[number];

export const maxOpenTasks = 1000;
export const maxTaskLength = 50_000;
export const undoDiscardWithin = 7 * day;

/** `tonight` lifts by itself, and `paused` only by the user. */
export const holds = ['tonight', 'paused'] as const;
const storedPhrase = z.custom<Phrase>((value) => typeof Object(value).text === 'string');

/** Written down before any of it is made, so that a restart finds what was begun. */
const site = z.object({
  branch: z.string(),
  worktree: z.string(),
  /** The commit from which the task's own changes count. */
  base: z.string(),
  firstPort: z.int(),
  progress: z.enum(['absent', 'made', 'set-up']),
});
export type Site = z.output<typeof site>;

const result = z.object({
  verdict: z.enum(['ready', 'failing', 'blocked']),
  /** What the verdict is about. There is none if the task never had a branch. */
  commit: z.string().optional(),
  /** The kinds of its run's flags, and `unchecked`. */
  flags: z.array(z.string()),
  reason: storedPhrase.optional(),
  output: z.string().optional(),
  size: z.object({ files: z.int(), added: z.int(), removed: z.int() }).optional(),
});
export type TaskResult = z.output<typeof result>;

const obstacle = z.object({ kind: z.enum(['conflict', 'red']), reason: storedPhrase, detail: z.string() });
/** Why the last merge changed nothing, where the agent could mend it. */
export type Obstacle = z.output<typeof obstacle>;

/** A merged result that has passed: all that is left is to move the target to it. */
const landing = z.object({ from: z.string(), to: z.string(), commit: z.string() });
export type Landing = z.output<typeof landing>;

export const storedTask = z.looseObject({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  project: z.string(),
  /** The top of the work tree that holds the project. */
  checkout: z.string(),
  /** The branch that was checked out when the task was added. It starts from there, and is merged there. */
  target: z.string(),
  stage: z.enum(['queued', 'preparing', 'running', 'resting', 'merging', 'merged', 'discarded']),
  /** When it entered its stage. */
  since: z.number(),
  startedAt: z.number().optional(),
  after: z.string().optional(),
  model: z.string().optional(),
  budgetUsd: z.number().optional(),
  hold: z.enum(holds).optional(),
  /** The run whose agent proposed it, until the user accepts. */
  proposedBy: z.string().optional(),
  /** Its text as it was imported, once that has been edited. */
  firstText: z.string().optional(),
  site: site.optional(),
  runId: z.string().optional(),
  /** Counts the times that it was sent back, so that its run hears each `message` once. */
  round: z.int(),
  message: z.object({ text: z.string(), usersWords: z.string().optional() }).optional(),
  result: result.optional(),
  costUsd: z.number().optional(),
  obstacle: obstacle.optional(),
  landing: landing.optional(),
  pullRequest: z.string().optional(),
  /** How far a closed task has been cleared away: its worktree and branch, and then the ref that keeps its work. */
  cleared: z.enum(['worktree', 'all']).optional(),
});
export type Task = z.output<z.ZodObject<typeof storedTask.shape>>;
export type Stage = Task['stage'];

export interface Backlog {
  /** In the user's order. */
  tasks: Task[];
  /** Ids are never reused. */
  lastNumber: number;
}

export const storedBacklog: z.ZodType<Backlog> = z.object({ tasks: z.array(storedTask), lastNumber: z.int() });
export const emptyBacklog: Backlog = { tasks: [], lastNumber: 0 };

export const isActive = ({ stage }: Task): boolean => stage === 'preparing' || stage === 'running';
export const isClosed = ({ stage }: Task): boolean => stage === 'merged' || stage === 'discarded';

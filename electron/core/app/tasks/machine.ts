import type { Tagged } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import {
  isActive,
  isClosed,
  type Landing,
  type Obstacle,
  type Site,
  type Stage,
  type Task,
  type TaskResult,
} from './types';

interface TaskEvents {
  /** The user accepts a proposal, or lifts whatever of theirs holds the task; or the night has come. */
  released: object;
  started: object;
  sited: { site: Site };
  /** The run's id is chosen before the run exists, so that a restart cannot make a second. */
  launched: { runId: string };
  /** The user went on in the run itself. */
  reopened: object;
  /** `base` is there when the agent has merged a later commit of the target. */
  rested: { result: TaskResult; costUsd?: number; base?: string };
  sentBack: Pick<Task, 'message'>;
  mergeBegan: object;
  mergePassed: { landing: Landing };
  mergeFailed: { obstacle?: Obstacle };
  merged: object;
  published: { url: string };
  discarded: object;
  /** All that the worktree holds is committed, and it is about to go. */
  vacated: object;
  cleared: { how: NonNullable<Task['cleared']> };
  restored: object;
}
export type TaskEvent = Tagged<TaskEvents>;

const allowedIn: Record<keyof TaskEvents, Stage[]> = {
  released: ['queued'],
  started: ['queued'],
  sited: ['preparing'],
  launched: ['preparing'],
  reopened: ['resting'],
  rested: ['preparing', 'running'],
  sentBack: ['resting'],
  mergeBegan: ['resting'],
  mergePassed: ['merging'],
  mergeFailed: ['merging'],
  merged: ['merging'],
  published: ['resting'],
  discarded: ['queued', 'preparing', 'running', 'resting'],
  vacated: ['merged', 'discarded'],
  cleared: ['merged', 'discarded'],
  restored: ['discarded'],
};

function outOfTurn({ id, stage }: Task): Refusal {
  const working = phrase('{{id}} is at work.', { id });
  const reasons = {
    queued: phrase('{{id}} is still queued.', { id }),
    preparing: working,
    running: working,
    resting: phrase('{{id}} waits for your review.', { id }),
    merging: phrase('{{id}} is being merged.', { id }),
    merged: phrase('{{id}} is merged already.', { id }),
    discarded: phrase('{{id}} was discarded.', { id }),
  };
  return new Refusal(reasons[stage]);
}

export function requireTurn(task: Task, type: TaskEvent['type']): void {
  if (!allowedIn[type].includes(task.stage)) throw outOfTurn(task);
}

export function requireOpenToComments(task: Task): void {
  if (isClosed(task) || task.stage === 'merging') throw outOfTurn(task);
}

const cutShort: TaskResult = { verdict: 'blocked', flags: [], reason: phrase('It was discarded before it was done.') };

/** A task's whole life. An event that is out of turn is refused, in words for the user. */
export function advanceTask(task: Task, event: TaskEvent, now: number): Task {
  requireTurn(task, event.type);
  const enter = (stage: Stage, change: Partial<Task> = {}): Task => ({ ...task, ...change, stage, since: now });
  switch (event.type) {
    case 'released':
      return enter('queued', { hold: undefined, proposedBy: undefined });
    case 'started':
      return enter('preparing', { startedAt: now });
    case 'sited':
      return { ...task, site: event.site };
    case 'launched':
      return enter('running', { runId: event.runId });
    case 'reopened':
      return enter('running', { result: undefined, obstacle: undefined });
    case 'rested':
      return enter('resting', {
        result: event.result,
        costUsd: event.costUsd ?? task.costUsd,
        site: task.site && { ...task.site, base: event.base ?? task.site.base },
      });
    case 'sentBack':
      return enter('queued', { round: task.round + 1, message: event.message, result: undefined, obstacle: undefined });
    case 'mergeBegan':
      return enter('merging', { obstacle: undefined });
    case 'mergePassed':
      return { ...task, landing: event.landing };
    case 'mergeFailed':
      return enter('resting', { landing: undefined, obstacle: event.obstacle });
    case 'merged':
      return enter('merged');
    case 'published':
      return { ...task, pullRequest: event.url };
    case 'discarded':
      return enter('discarded', { result: isActive(task) ? cutShort : task.result });
    case 'cleared':
      return { ...task, cleared: event.how };
    case 'vacated':
      return { ...task, site: task.site && { ...task.site, progress: 'absent' } };
    case 'restored':
      if (task.cleared === 'all') throw new Refusal(phrase('{{id}} was discarded over a week ago.', { id: task.id }));
      return enter(task.result ? 'resting' : 'queued', { cleared: undefined });
  }
}

import { type Phrase, phrase } from '../../phrase';
import type { Wait } from './scheduler';
import type { Task, TaskState } from './types';

export interface TaskView extends Task {
  state: TaskState;
  branch?: string;
  flags: string[];
  wait?: Wait;
  /** Why it waits or failed, or what is being done with it. */
  note?: Phrase;
}

/** What its run says of a task that is at work. */
export interface Progress {
  isChecking: boolean;
  costUsd?: number;
}

const waitWords = ({ after = '' }: Task): Record<Wait, Phrase> => ({
  proposal: phrase('Proposed by an agent. It waits for you to accept it.'),
  tonight: phrase('Held for tonight'),
  paused: phrase('Held until you release it'),
  predecessor: phrase('Waits for {{id}}', { id: after }),
  budget: phrase('The shared budget is spent'),
  plan: phrase("Waits for the plan's limit to reset"),
  settings: phrase('Waits until settings.json can be read'),
  'stop-time': phrase('The stop time has passed'),
  pressure: phrase('Waits for the machine to calm down'),
  slot: phrase('Waits for a free slot'),
});

function stateOf({ stage, result }: Task, progress?: Progress): TaskState {
  if (stage === 'preparing' || stage === 'running') return progress?.isChecking ? 'checking' : 'working';
  if (stage === 'merging') return 'checking';
  return stage === 'resting' ? (result?.verdict ?? 'blocked') : stage;
}

function noteOf(task: Task, wait?: Wait): Phrase | undefined {
  if (wait) return waitWords(task)[wait];
  if (task.stage === 'preparing') return phrase('Preparing its worktree');
  if (task.stage === 'merging') return phrase('Checking the merged result');
  return task.stage === 'resting' ? (task.obstacle?.reason ?? task.result?.reason) : undefined;
}

/** Work goes on, or will by itself, although no run shows it. */
export const isBetweenRuns = ({ stage, state, wait }: TaskView): boolean =>
  stage === 'preparing' || state === 'checking' || wait === 'plan' || wait === 'tonight';

export const viewOfTask = (task: Task, wait?: Wait, progress?: Progress): TaskView => ({
  ...task,
  state: stateOf(task, progress),
  branch: task.site?.branch,
  flags: task.result?.flags ?? [],
  costUsd: progress?.costUsd ?? task.costUsd,
  wait,
  note: noteOf(task, wait),
});

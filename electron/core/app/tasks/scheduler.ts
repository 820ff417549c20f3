import { type Backlog, isActive, type Task } from './types';

export interface Conditions {
  now: number;
  parallel: number;
  /** The machine is over a ceiling, so tasks go one at a time. */
  isUnderPressure: boolean;
  /** What keeps every task from starting. */
  halt?: 'budget' | 'plan' | 'settings';
  /** `time` is a time of day, which counts from `since` on. */
  stopBy?: { time: string; since: number };
}

export type Wait =
  | 'proposal'
  | NonNullable<Task['hold']>
  | 'predecessor'
  | NonNullable<Conditions['halt']>
  | 'stop-time'
  | 'pressure'
  | 'slot';

export interface Plan {
  start: Task[];
  /** Why each of the other queued tasks waits, by its id. */
  waits: Record<string, Wait>;
}

export const portsPerTask = 10;
/** Below the range from which systems hand out ports themselves. */
const lowestPort = 20_000;

/** The lowest range that no worktree has. */
export function freePorts({ tasks }: Backlog): number {
  const taken = new Set(tasks.map(({ site, cleared }) => cleared !== 'all' && site?.firstPort));
  let port = lowestPort;
  while (taken.has(port)) port += portsPerTask;
  return port;
}

function isPastStopTime(task: Task, { stopBy, now }: Conditions): boolean {
  if (!stopBy) return false;
  const from = Math.max(task.since, stopBy.since);
  const [hours = 0, minutes = 0] = stopBy.time.split(':').map(Number);
  const date = new Date(from);
  if (date.setHours(hours, minutes, 0, 0) <= from) date.setDate(date.getDate() + 1);
  return now >= date.getTime();
}

const canBeBuiltOn = ({ stage, result }: Task): boolean =>
  stage === 'merged' || (stage === 'resting' && result?.verdict === 'ready');

function waitOf(task: Task, { tasks }: Backlog, conditions: Conditions): Wait | undefined {
  if (task.proposedBy) return 'proposal';
  if (task.hold) return task.hold;
  const first = task.site ? undefined : tasks.find(({ id }) => id === task.after);
  if (first && !canBeBuiltOn(first)) return 'predecessor';
  return conditions.halt ?? (isPastStopTime(task, conditions) ? 'stop-time' : undefined);
}

/** A free slot goes to the project with the fewest tasks at work, then to the one that has waited longest. */
export function schedule(backlog: Backlog, conditions: Conditions): Plan {
  const { tasks } = backlog;
  const waits: Plan['waits'] = {};
  const line: Task[] = [];
  const servedAt = new Map<string, number>();
  for (const task of tasks) {
    servedAt.set(task.project, Math.max(servedAt.get(task.project) ?? 0, task.startedAt ?? 0));
    if (task.stage !== 'queued') continue;
    const wait = waitOf(task, backlog, conditions);
    if (wait) waits[task.id] = wait;
    else line.push(task);
  }

  const active = tasks.filter(isActive);
  const start: Task[] = [];
  const share = ({ project }: Task): number => [...active, ...start].filter((one) => one.project === project).length;
  const served = ({ project }: Task): number => servedAt.get(project) ?? 0;
  const slots = conditions.isUnderPressure ? 1 : conditions.parallel;
  while (active.length + start.length < slots) {
    const [next] = line.toSorted((a, b) => share(a) - share(b) || served(a) - served(b));
    if (!next) break;
    start.push(...line.splice(line.indexOf(next), 1));
  }
  for (const { id } of line) waits[id] = active.length + start.length < conditions.parallel ? 'pressure' : 'slot';
  return { start, waits };
}

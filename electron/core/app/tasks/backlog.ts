import { excerpt } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { cleanName, maxNameLength } from '../../run/identity/names';
import type { ListItem } from './list';
import { type Backlog, isClosed, maxOpenTasks, maxTaskLength, type Task } from './types';

export type Origin = Pick<Task, 'project' | 'checkout' | 'target'>;
export type Draft = Origin & Pick<Task, 'text' | 'after' | 'model' | 'budgetUsd' | 'hold' | 'proposedBy'>;
/** A key that is present and undefined is cleared. */
export type Edit = Partial<Pick<Task, 'text' | 'after' | 'model' | 'budgetUsd' | 'hold'>>;

const maxClearedTasks = 1000;

/** `t3`, also as `T3`, `#3` or `3`. */
export function taskIn({ tasks }: Backlog, typed: string): Task {
  const id = typed.normalize('NFKC').trim().replace(/^#?t?/i, 't');
  const task = tasks.find((one) => one.id === id);
  if (!task) throw new Refusal(phrase('There is no task {{id}}. "sentinel tasks" lists them.', { id: typed }));
  return task;
}

export const withTask = (backlog: Backlog, task: Task): Backlog => ({
  ...backlog,
  tasks: backlog.tasks.map((one) => (one.id === task.id ? task : one)),
});

function worded(typed: string): Pick<Task, 'text' | 'title'> {
  const text = typed.replaceAll(/\r\n?/g, '\n').toWellFormed().trim();
  if (text.length > maxTaskLength) {
    throw new Refusal(phrase('A task has at most {{n}} characters.', { n: maxTaskLength }));
  }
  const title = excerpt(cleanName(text.split('\n', 1).join()), maxNameLength);
  if (!title) throw new Refusal(phrase('A task needs some text.'));
  return { text, title };
}

function predecessorId(backlog: Backlog, task: Origin & { id: string }, typed: string): string {
  const first = taskIn(backlog, typed);
  if (first.checkout !== task.checkout || first.target !== task.target) {
    throw new Refusal(phrase('{{id}} belongs to another repository or branch.', { id: first.id }));
  }
  if (first.stage === 'discarded') throw new Refusal(phrase('{{id}} was discarded.', { id: first.id }));
  const chain = [task.id];
  for (let id: string | undefined = first.id; id; id = backlog.tasks.find((one) => one.id === id)?.after) {
    if (chain.includes(id)) {
      throw new Refusal(phrase('These would wait for each other: {{chain}}.', { chain: [...chain, id].join(' → ') }));
    }
    chain.push(id);
  }
  return first.id;
}

/** The new task is the last. */
export function addTask(backlog: Backlog, draft: Draft, now: number): Backlog {
  if (backlog.tasks.filter((task) => !isClosed(task)).length >= maxOpenTasks) {
    throw new Refusal(phrase('The backlog holds at most {{n}} open tasks.', { n: maxOpenTasks }));
  }
  const lastNumber = backlog.lastNumber + 1;
  const id = `t${lastNumber}`;
  const after = draft.after === undefined ? undefined : predecessorId(backlog, { ...draft, id }, draft.after);
  const task: Task = { ...draft, ...worded(draft.text), id, after, stage: 'queued', since: now, round: 0 };
  const forgotten = backlog.tasks
    .filter(({ cleared }) => cleared === 'all')
    .slice(0, -maxClearedTasks)
    .filter((old) => old.id !== after && !backlog.tasks.some((other) => other.after === old.id));
  return { lastNumber, tasks: [...backlog.tasks.filter((old) => !forgotten.includes(old)), task] };
}

const wordsOf = (text: string): string =>
  text
    .replaceAll(/\[[ xX]?\]/g, '')
    .replaceAll(/\s+/g, ' ')
    .toWellFormed()
    .trim();

/** An import compares each item with each task. */
const wordings = new WeakMap<Task, string[]>();

function wordingsOf(task: Task): string[] {
  const known = wordings.get(task) ?? [task.text, task.firstText ?? task.text].map(wordsOf);
  wordings.set(task, known);
  return known;
}

export function twinOf({ tasks }: Backlog, project: string, text: string): Task | undefined {
  const words = wordsOf(text);
  return tasks.findLast((task) => task.project === project && wordingsOf(task).includes(words));
}

/** Adds the items that are neither finished nor known. One that is refused refuses the list. */
export function importTasks(backlog: Backlog, items: ListItem[], shared: Omit<Draft, 'text'>, now: number): Backlog {
  let next = backlog;
  for (const { text, isFinished, after } of items) {
    if (isFinished || twinOf(next, shared.project, text)) continue;
    const first = after === undefined ? undefined : items[after];
    const earlier = first && !first.isFinished ? twinOf(next, shared.project, first.text) : undefined;
    next = addTask(next, { ...shared, text, after: earlier?.id }, now);
  }
  return next;
}

export function editTask(backlog: Backlog, id: string, edit: Edit, now: number): Backlog {
  const task = taskIn(backlog, id);
  const values = { id: task.id };
  if (task.stage !== 'queued' && task.stage !== 'resting') {
    throw new Refusal(phrase('{{id}} can be edited only while it waits.', values));
  }
  const next = { ...task, ...edit, ...worded(edit.text ?? task.text) };
  if (edit.after !== undefined) next.after = predecessorId(backlog, task, edit.after);
  const changesBrief = next.text !== task.text || next.model !== task.model;
  if ((task.runId && changesBrief) || (task.site && next.after !== task.after)) {
    throw new Refusal(phrase('{{id}} has begun. Send it a reply, or add a new task.', values));
  }
  if (next.text !== task.text) next.firstText ??= task.text;
  if ('hold' in edit && task.stage === 'queued') next.since = now;
  return withTask(backlog, next);
}

/** Without `before`, to the end. */
export function moveTask(backlog: Backlog, id: string, before?: string): Backlog {
  const task = taskIn(backlog, id);
  const anchor = before === undefined ? undefined : taskIn(backlog, before);
  if (anchor === task) return backlog;
  const others = backlog.tasks.filter((other) => other !== task);
  return { ...backlog, tasks: others.toSpliced(anchor ? others.indexOf(anchor) : others.length, 0, task) };
}

import { clip } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { sameWords } from './same-words';
import { isClosed, type Step, type StepStatus } from './steps';

export interface StepUpdate {
  id?: string;
  taskId?: string;
  title?: string;
  /** Any of the usual words for a status. */
  status?: string;
}

const maxTitleLength = 200;

const statusWords: Record<StepStatus, RegExp> = {
  todo: /^(todo|pending|open|new|planned|queued|notstarted)$/,
  doing: /^(doing|inprogress|underway|active|started|working|running|current|wip)$/,
  verifying: /^(verifying|verify|verification|testing|checking|review|reviewing|inreview)$/,
  blocked: /^(blocked|waiting|stuck|onhold|paused|failed)$/,
  done: /^(done|completed?|finished|verified)$/,
  dropped: /^(dropped|cancell?ed|deleted|removed|skipped|abandoned|wontdo)$/,
};

export function readStatus(words: string | undefined): StepStatus | undefined {
  if (!words?.trim()) return undefined;
  const word = words.toLowerCase().replaceAll(/[\s_'-]/g, '');
  const statuses = Object.keys(statusWords) as StepStatus[];
  const status = statuses.find((candidate) => statusWords[candidate].test(word));
  if (status) return status;
  const values = { words: clip(words, 40), statuses: statuses.join(', ') };
  throw new Refusal(phrase('"{{words}}" is not a status. Use one of: {{statuses}}.', values));
}

function find(steps: Step[], { id, taskId, title, status }: StepUpdate): Step | undefined {
  const namesakes = title ? steps.filter((step) => sameWords(step.title, title)) : [];
  const byId = steps.find((step) => step.id === id || (taskId !== undefined && step.taskId === taskId));
  if (!byId || namesakes.includes(byId)) return byId ?? namesakes[0];
  // A later context that numbers its plan from 1 again must not write over the steps of an earlier one.
  const isOtherWork = title && isClosed(byId) && (readStatus(status) ?? byId.status) !== byId.status;
  return namesakes[0] ?? (isOtherWork ? undefined : byId);
}

function freeId(steps: Step[], wanted: string | undefined): string {
  const taken = new Set(steps.map(({ id }) => id));
  if (wanted && !taken.has(wanted)) return wanted;
  return `m${Math.max(0, ...[...taken].map((id) => Number(/^m(\d{1,9})$/.exec(id)?.[1] ?? 0))) + 1}`;
}

/** The step that `update` is about, added if it is new, with all but its status brought up to date. */
export function stepFor(steps: Step[], update: StepUpdate): Step | undefined {
  const title = clip(update.title ?? '', maxTitleLength);
  const known = find(steps, { ...update, title });
  if (known) {
    if (title && !sameWords(known.title, title)) known.title = title;
    known.taskId = update.taskId ?? known.taskId;
    return known;
  }
  if (title) {
    steps.push({ id: freeId(steps, update.id), taskId: update.taskId, title, status: 'todo', files: [], checks: [] });
    return steps.at(-1);
  }
  if (update.taskId) return undefined;
  throw new Refusal(phrase('A step needs a title, or the id of one that exists.'));
}

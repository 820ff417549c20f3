import type { Run } from '../engine/types';
import type { Decision } from '../features/decisions/feature';
import { clip } from '../format';
import { english } from '../phrase';
import { isClosed, progressOf, type Step } from '../run/milestones/steps';
import { hasSentinelTools } from '../run/process/refusals';

/** A briefing must fit into what a hook may add to a request, which is about 9,000 characters. */
const room = { objective: 600, steps: 5800, decisions: 1800 };

export const milestonesTool =
  "Keeps this run's objective and milestones, which the user sees and which outlast your context. For work of several " +
  'steps, list them at the start and update each status as it changes. Steps are matched by id, else by title; those ' +
  'you leave out stay. Call it with no input to read the whole list.';

export const decisionTool =
  'Leaves a question for the user, who may be away, and returns at once. Use it for a choice that only they can make, ' +
  'then go on with work that does not depend on it. The answer arrives later as a message.';

export const objectiveKept =
  'The objective comes from an earlier context and was kept. If the user has changed it, pass replaceObjective: true.';

export const decisionFiled = (id: string): string =>
  `Decision ${id} is waiting for the user. The answer will come as a message, so do not wait or ask again. ` +
  'Go on with work that does not depend on it, or end your turn if there is none.';

export const decisionAnswered = ({ id, question }: Decision, answer: string): string =>
  `Sentinel here: the user answered decision ${id}.\nQuestion: ${question}\nAnswer: ${answer}`;

export const decisionDismissed = ({ id, question }: Decision): string =>
  `Sentinel here: the user dismissed decision ${id} without an answer.\nQuestion: ${question}`;

export const missionInMidTurn = (text: string): string => `Sentinel here, with a message queued for you:\n${text}`;

const stepLine = ({ id, title, status, stale }: Step): string =>
  `- ${id} [${status}${stale ? ', but its files changed since' : ''}] ${title}`;

export const milestoneList = ({ turn, milestones: { steps } }: Run): string =>
  [`Objective: ${turn.objective ?? 'none yet'}`, ...(steps.length > 0 ? steps.map(stepLine) : ['No steps yet.'])].join(
    '\n',
  );

/** Only what changed, so that a long list is not repeated at each update. */
export function milestonesSaved(before: Step[], steps: Step[]): string {
  const known = new Set(before.map(stepLine));
  const { done, total } = progressOf(steps);
  return [`Saved. ${done} of ${total} steps are done.`, ...steps.map(stepLine).filter((line) => !known.has(line))].join(
    '\n',
  );
}

function fitted(lines: string[], length: number): string {
  let used = 0;
  const shown = lines.filter((line) => (used += line.length + 1) <= length);
  return [...shown, ...(shown.length < lines.length ? [`…and ${lines.length - shown.length} more.`] : [])].join('\n');
}

function stepsInBrief(steps: Step[]): string {
  const whole = steps.map(stepLine).join('\n');
  if (whole.length <= room.steps) return whole;
  return fitted(steps.toSorted((a, b) => Number(isClosed(a)) - Number(isClosed(b))).map(stepLine), room.steps);
}

export function briefingFor(run: Run): string | undefined {
  const { turn, milestones, inbox } = run;
  const { steps } = milestones;
  const hint = hasSentinelTools(run) ? ' (the milestones tool reads and updates them)' : '';
  const open = inbox.items.filter(({ kind }) => kind === 'decision');
  if (steps.length + open.length === 0) return undefined;
  const questions = open.map(({ id, title }) => `- ${id}: ${clip(english(title), 300)}`);
  return [
    'Sentinel here: this is where the run stands.',
    turn.objective && `Objective: ${clip(turn.objective, room.objective)}`,
    steps.length > 0 && `Milestones${hint}:\n${stepsInBrief(steps)}`,
    open.length > 0 &&
      `Still waiting for the user's answer, so do not ask again:\n${fitted(questions, room.decisions)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

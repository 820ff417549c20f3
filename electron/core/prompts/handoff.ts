import type { BackgroundTask } from '../run/agent/events';
import type { Instructions } from '../run/instructions/feature';
import type { RenewalCause } from '../run/renewal/state';

/** Longer notes are read by the agent itself, so that they cannot fill the fresh context unasked. */
const maxInlineNotes = 100_000;

const reasons: Partial<Record<RenewalCause, string>> = {
  threshold: 'this context is filling up',
  user: 'the user asked for a handoff',
  budget: 'the run has reached a limit that the user set, and will pause',
  'wake-up': 'the run will now wait for a wake-up',
  cache: 'this context has become costly to send again',
  queue: 'the next piece of work is to start in a fresh context',
};

const contents = (path: string): string =>
  `Write handoff notes to ${path}, as one whole file: the goal, what is done and verified, what comes next, ` +
  'and the decisions and traps that a fresh context must know. End the file with one line: "STATUS: continue", ' +
  '"STATUS: done" if nothing at all is left, or "STATUS: needs-user" if nothing can go on without the user. ' +
  "Do not commit it. The user's messages, the milestones, and open approvals and decisions are carried over for you. " +
  'Then end your turn.';

export const requestNotes = (path: string, cause: RenewalCause = 'threshold'): string =>
  `Sentinel here: ${reasons[cause] ?? 'another model is to take over'}, so it is time to hand this work over. ` +
  `Finish the step you are on and start no other. ${contents(path)}`;

export const remindOfNotes = (path: string): string => `Sentinel here: I found no new handoff notes. ${contents(path)}`;

export const shortenNotes = (path: string): string =>
  `Sentinel here: the notes file is over 1 MB, too large for a fresh context. ${contents(path)}`;

export const refreshNotes = (path: string): string =>
  `Sentinel here: work went on after you wrote ${path}. Bring it up to date, then end your turn.`;

/** The client shows it in its terminal. */
export const turnHalted = 'Sentinel is checking the handoff notes.';

export const compactionHeld = 'Sentinel is handing this context off instead.';

export function usersWords({ first, later, dropped }: Instructions, record = 'the notes'): string {
  const messages = later.map(({ text, inAnswerTo }) =>
    inAnswerTo ? `<answer to=${JSON.stringify(inAnswerTo)}>\n${text}\n</answer>` : `<message>\n${text}\n</message>`,
  );
  return [
    first && `The work began with this request:\n<objective>\n${first}\n</objective>`,
    later.length > 0 &&
      `The user said this since, oldest first. Its rules still hold; ${record} say which of its tasks are done.\n${messages.join('\n')}`,
    dropped > 0 && `${dropped} more of their messages did not fit here.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export const notesBlock = (path: string, notes: string): string =>
  notes.length > maxInlineNotes ? `Read the notes first: ${path}` : `<notes file="${path}">\n${notes.trim()}\n</notes>`;

interface Continuation {
  instructions: Instructions;
  path: string;
  notes: string;
  stillRunning: BackgroundTask[];
}

export function continueFromNotes({ instructions, path, notes, stillRunning }: Continuation): string {
  const tasks = stillRunning.map(({ id, description }) => `- ${description} (${id})`).join('\n');
  return [
    'Sentinel here: you are taking over work from an earlier context. Carry on from its notes.',
    usersWords(instructions),
    notesBlock(path, notes),
    tasks && `Still running in the background:\n${tasks}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

import type { BackgroundTask } from '../run/agent/events';

/** Longer notes are read by the agent itself, so that they cannot fill the fresh context unasked. */
const maxInlineNotes = 100_000;

const contents = (path: string): string =>
  `Write handoff notes to ${path}, replacing what is there: the goal, what is done and verified, what comes next, ` +
  'and the decisions and traps that a fresh context must know. End the file with one line: "STATUS: continue", ' +
  '"STATUS: done" if nothing at all is left, or "STATUS: needs-user" if nothing can go on without the user. ' +
  'Then end your turn.';

export const requestNotes = (path: string): string =>
  `Sentinel here: it is time to hand this work over. Finish the step you are on and start no other. ${contents(path)}`;

export const remindOfNotes = (path: string): string => `Sentinel here: I found no new handoff notes. ${contents(path)}`;

export const refreshNotes = (path: string): string =>
  `Sentinel here: work went on after you wrote ${path}. Bring it up to date, then end your turn.`;

export const compactionHeld = 'Sentinel is handing this context off instead.';

interface Continuation {
  objective?: string;
  path: string;
  notes: string;
  stillRunning: BackgroundTask[];
}

export function continueFromNotes({ objective, path, notes, stillRunning }: Continuation): string {
  const tasks = stillRunning.map(({ id, description }) => `- ${description} (${id})`).join('\n');
  return [
    'Sentinel here: you are taking over work from an earlier context. Carry on from its notes.',
    objective && `The work began with this request:\n<objective>\n${objective}\n</objective>`,
    notes.length > maxInlineNotes
      ? `Read the notes first: ${path}`
      : `<notes file="${path}">\n${notes.trim()}\n</notes>`,
    tasks && `Still running in the background:\n${tasks}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

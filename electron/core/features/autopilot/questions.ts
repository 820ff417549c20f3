import { type Phrase, phrase } from '../../phrase';
import type { InboxOption, Question } from '../../run/inbox/feature';

export const questionId = 'handoff';

const question = (title: Phrase, detail: Phrase, ...options: InboxOption[]): Question => ({
  id: questionId,
  topic: questionId,
  kind: 'confirmation',
  blocking: true,
  title,
  detail,
  options,
});

const proceed: InboxOption = { id: 'continue', label: phrase('Continue in a fresh context'), tone: 'primary' };
const callOff: InboxOption = { id: 'call-off', label: phrase('Call off') };

export const noNotes = (path: string): Question =>
  question(
    phrase('The handoff is stuck'),
    phrase('There are no new notes in {{path}}. Nothing was cleared.', { path }),
    { id: 'retry', label: phrase('Ask again'), tone: 'primary' },
    { id: 'without-notes', label: phrase('Clear without new notes'), tone: 'danger' },
    callOff,
  );

export const notCleared = question(
  phrase('The handoff is stuck'),
  phrase('The notes are saved, but the context did not clear. A dialog may be open in the terminal.'),
  { id: 'restart', label: phrase('Restart from the notes'), tone: 'primary' },
  callOff,
);

export const manualContinuation = question(
  phrase('The notes are ready'),
  phrase('Continuation is set to manual, so the context stays until you say so.'),
  proceed,
  callOff,
);

export const tooOften = (n: number): Question =>
  question(
    phrase('Handing off too often'),
    phrase('This is handoff {{n}} within 30 minutes. The threshold may be too low for this work.', { n }),
    proceed,
    { id: 'pause', label: phrase('Pause Autopilot') },
  );

export const userNeeded: Question = {
  ...question(
    phrase('The notes say that you are needed'),
    phrase('Reply in the terminal, or go on from the notes.'),
    { ...proceed, id: 'from-notes' },
    { id: 'dismiss', label: phrase('Dismiss') },
  ),
  blocking: false,
};

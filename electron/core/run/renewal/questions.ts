import { type Phrase, phrase } from '../../phrase';
import type { InboxOption, Question } from '../inbox/feature';

export const questionId = 'handoff';

export const question = (title: Phrase, detail: Phrase, ...options: InboxOption[]): Question => ({
  id: questionId,
  topic: questionId,
  kind: 'confirmation',
  blocking: true,
  title,
  detail,
  options,
});

export const proceed: InboxOption = { id: 'continue', label: phrase('Continue in a fresh context'), tone: 'primary' };
export const callOff: InboxOption = { id: 'call-off', label: phrase('Call off') };

export const noNotes = (path: string, isTooLarge = false): Question => ({
  unattended: 'no-notes',
  ...question(
    phrase('The handoff is stuck'),
    isTooLarge
      ? phrase('The notes in {{path}} are over 1 MB, too large to hand over. Nothing was cleared.', { path })
      : phrase('There are no new notes in {{path}}. Nothing was cleared.', { path }),
    { id: 'retry', label: phrase('Ask again'), tone: 'primary' },
    { id: 'without-notes', label: phrase('Clear without new notes'), tone: 'danger' },
    callOff,
  ),
});

export const notCleared: Question = {
  unattended: 'not-cleared',
  ...question(
    phrase('The handoff is stuck'),
    phrase('The notes are saved, but the context did not clear. A dialog may be open in the terminal.'),
    { id: 'restart', label: phrase('Restart from the notes'), tone: 'primary' },
    callOff,
  ),
};

export const manualContinuation = question(
  phrase('The notes are ready'),
  phrase('Continuation is set to manual, so the context stays until you say so.'),
  proceed,
  callOff,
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

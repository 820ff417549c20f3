import { type Phrase, phrase } from '../../phrase';
import { awayAfter } from '../presence';

interface UnattendedAnswer {
  /** How long the question has been open. */
  after: number;
  /** Without one, it is the option that the question recommends. */
  option?: string;
  /** For the user, unless the asking feature tells them itself. */
  warning?: Phrase;
}

/**
 * What Sentinel answers in the place of a user who is away. A question that names no row here waits for them.
 * Each answer loses nothing, and none approves a call.
 */
export const unattendedAnswers = {
  'no-notes': {
    after: awayAfter,
    option: 'call-off',
    warning: phrase('No notes were written and you were away, so the handoff was called off.'),
  },
  'not-cleared': {
    after: awayAfter,
    option: 'restart',
    warning: phrase('The context did not clear and you were away, so the run restarted from its notes.'),
  },
  'too-often': {
    after: awayAfter,
    option: 'call-off',
    warning: phrase('Handoffs came too often and you were away, so the work went on in the same context.'),
  },
  // Whoever has just typed was there a moment ago.
  'cold-prompt': { after: awayAfter },
  'cold-message': { after: 0 },
  'model-switch': { after: awayAfter, option: 'deny' },
  'refused-context': { after: 0, option: 'fresh' },
  'unguarded-step': { after: 0, option: 'skip' },
} satisfies Record<string, UnattendedAnswer>;

export type Situation = keyof typeof unattendedAnswers;

export const answerIn = (situation: Situation): UnattendedAnswer => unattendedAnswers[situation];

import type { Instructions } from '../run/instructions/feature';
import { usersWords } from './handoff';

export const startFromSavedNotes = (notes: string, instructions: Instructions): string =>
  [
    'Sentinel here: the user is taking up earlier work again. Below is a saved copy of its last handoff notes. ' +
      'The project may have changed since, so check its state, then carry on.',
    usersWords(instructions),
    `<notes>\n${notes.trim()}\n</notes>`,
  ]
    .filter(Boolean)
    .join('\n\n');

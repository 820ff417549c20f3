export const startFromSavedNotes = (notes: string, objective?: string): string =>
  [
    'Sentinel here: the user is taking up earlier work again. Below is a saved copy of its last handoff notes. ' +
      'The project may have changed since, so check its state, then carry on.',
    objective && `The work began with this request:\n<objective>\n${objective}\n</objective>`,
    `<notes>\n${notes.trim()}\n</notes>`,
  ]
    .filter(Boolean)
    .join('\n\n');

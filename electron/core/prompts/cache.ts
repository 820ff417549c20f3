export const refreshPing =
  'Sentinel here: this request only keeps the prompt cache alive. Reply with one word and use no tool.';

export const afterFreshStart = (text: string): string =>
  `The user sent this after the handoff notes were written, so it comes before their next steps:\n\n${text}`;

// The client shows these in its terminal.
export const switchDeclined = 'You chose to stay on this model.';
export const switchUnanswered = 'You were away, so the model stays as it is.';
export const switchAfterHandoff = 'Sentinel is handing off first, and the fresh context will use that model.';
export const promptPutOff = 'Sentinel has saved this message and will send it in a moment.';
export const promptCancelled = 'Not sent. Sentinel keeps the message in its inbox.';

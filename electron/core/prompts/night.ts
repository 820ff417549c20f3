export const wakeUp = (message: string): string =>
  `Sentinel here: this is a wake-up that was set earlier. ${message || 'Carry on with the work.'}`;

export const checkBackNow = 'You said that you would check back. Do that now.';

export const budgetSpent =
  'The budget for this work is spent. Start nothing new: say what you have so far, and end your turn.';

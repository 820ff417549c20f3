import type { Unfinished } from '../features/stop-guard/judge';

export function keepGoing({ milestones, checks, handedBack }: Unfinished): string {
  return [
    "Sentinel's stop guard, which the user turned on, sees work that may be unfinished:",
    ...milestones.map((title) => `- Open milestone: ${title}`),
    ...checks.map((command) => `- Failed when last run: ${command}`),
    ...(handedBack ? ['- Your last message names further work.'] : []),
    'Go on with what is part of the task and needs nobody else. If it is all done, or you are blocked, say so and stop.',
  ].join('\n');
}

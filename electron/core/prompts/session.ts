import type { Schedule } from '../run/agent/events';
import type { Instructions } from '../run/instructions/feature';
import { usersWords } from './handoff';

/** The client shows it in its terminal. */
export const goalCarried = 'Sentinel has set your goal again. The work goes on from the notes.';

export const formDeclined = 'The user is away.';

export const afterLostConversation = (instructions: Instructions, notes: string | undefined): string =>
  [
    'Sentinel here: the conversation that did this work could not be found, so you are taking over without it. ' +
      'Look at the files and the git history to see what is done, then carry on with what is left.',
    usersWords(instructions),
    notes && `These are the last notes. Work may have gone on since.\n<notes>\n${notes.trim()}\n</notes>`,
  ]
    .filter(Boolean)
    .join('\n\n');

const describe = ({ cron, isRecurring, prompt }: Schedule): string =>
  `- "${cron}", ${isRecurring ? 'recurring' : 'once'}: ${prompt}`;

export const schedulesLost = (schedules: Schedule[]): string =>
  'Sentinel here: these prompts were scheduled in an earlier process. Check with CronList, and make again any that is ' +
  `missing and still needed.\n${schedules.map(describe).join('\n')}`;

import type { Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import { jobsAfterExit } from '../../prompts/watchdog';
import { say } from '../../run/agenda/outbox';
import { tellOfRescue } from '../../run/rescue/rescue';

declare module '../../engine/types' {
  interface Slices {
    leftJobs: object;
  }
  interface Events {
    /** What became of the commands that a process had left running. `goesOn`: the run is to have another process. */
    'jobs.swept': { ended: string[]; spared: string[]; goesOn: boolean; wasAwaited: boolean };
  }
}

const maxNamed = 20;

const named = (jobs: string[]): string =>
  [...jobs.slice(0, maxNamed).map((job) => excerpt(job, 80)), ...(jobs.length > maxNamed ? ['…'] : [])].join(' · ');

/** Tells the user and the agent which commands ended with a process, and which run on. */
export const leftJobs: Feature<'leftJobs'> = {
  name: 'leftJobs',
  initial: {},
  on: {
    'jobs.swept'(_state, { ended, spared, goesOn, wasAwaited }, ctx) {
      if (ended.length > 0) {
        const text = phrase("Ended with the agent's process: {{jobs}}", { jobs: named(ended) });
        tellOfRescue(ctx, text, goesOn ? 'warning' : 'info');
      }
      if (spared.length > 0) tellOfRescue(ctx, phrase('Detached, and left running: {{jobs}}', { jobs: named(spared) }));
      // An agent that waits for work which has gone would wait for ever.
      const when = goesOn && wasAwaited ? 'soon' : 'along';
      const text = jobsAfterExit(ended.slice(0, maxNamed), spared.slice(0, maxNamed));
      say(ctx, { source: 'watchdog', purpose: 'notice', text, when });
    },
  },
};

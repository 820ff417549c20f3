import type { Feature } from '../../engine/types';
import { schedulesLost } from '../../prompts/session';
import { say } from '../agenda/outbox';
import type { Schedule } from '../agent/events';

declare module '../../engine/types' {
  interface Slices {
    schedules: { pending: Schedule[] };
  }
}

/** The prompts that the agent will send itself. They outlast a clear and a resume, but not a fresh launch. */
export const schedules: Feature<'schedules'> = {
  name: 'schedules',
  initial: { pending: [] },
  on: {
    'turn.ending'(state, { schedules: listed }) {
      if (listed && listed.length + state.pending.length > 0) state.pending = listed;
    },
    'context.started'(state, { agent, source }, ctx) {
      if (source !== 'startup' || agent !== 'claude' || state.pending.length === 0) return;
      const text = schedulesLost(state.pending);
      say(ctx, { id: 'schedules', source: 'schedules', purpose: 'briefing', text, when: 'along' });
      state.pending = [];
    },
  },
};

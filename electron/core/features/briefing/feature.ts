import type { Context, Feature, Slices } from '../../engine/types';
import { briefingFor } from '../../prompts/missions';
import { say } from '../../run/agenda/outbox';

declare module '../../engine/types' {
  interface Slices {
    briefing: { due: boolean };
  }
}

function brief(state: Slices['briefing'], _event: object, ctx: Context): void {
  if (!state.due) return;
  state.due = false;
  const text = briefingFor(ctx.run);
  if (text) say(ctx, { id: 'briefing', source: 'briefing', purpose: 'briefing', text, when: 'along' });
}

/** Gives a fresh context the milestones and open decisions, as they stand when its first request goes out. */
export const briefing: Feature<'briefing'> = {
  name: 'briefing',
  initial: { due: false },
  on: {
    'context.changed'(state, { forgets }) {
      state.due ||= forgets;
    },
    'prompt.submitted': brief,
    'tools.settled': brief,
    'context.compacted': brief,
  },
};

import type { Context, Feature, Run, Slices } from '../../engine/types';
import { briefingFor } from '../../prompts/missions';
import type { AgentEvents } from '../agent/events';
import { say } from '../outbox/feature';

declare module '../../engine/types' {
  interface Slices {
    briefing: { due: boolean };
  }
}

/** Whether a context that has just started lacks what an earlier one knew. */
export const startsAfresh = (source: AgentEvents['context.started']['source'], run: Run): boolean =>
  source !== 'resume' && source !== 'fork' && run.usage.contexts.some(({ prompted }) => prompted);

function brief(state: Slices['briefing'], _event: object, ctx: Context): void {
  if (!state.due) return;
  state.due = false;
  const text = briefingFor(ctx.run);
  if (text) say(ctx, { id: 'briefing', source: 'briefing', text, when: 'along', first: true, urgent: true });
}

/** Gives a fresh context the milestones and open decisions, as they stand when its first request goes out. */
export const briefing: Feature<'briefing'> = {
  name: 'briefing',
  initial: { due: false },
  on: {
    'context.started'(state, { source }, ctx) {
      state.due ||= startsAfresh(source, ctx.run);
    },
    'prompt.submitted': brief,
    'tools.settled': brief,
    'context.compacted': brief,
  },
};

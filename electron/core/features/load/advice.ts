import type { Feature } from '../../engine/types';
import { minute } from '../../format';
import { underPressure } from '../../prompts/load';
import { isUndelivered, say } from '../../run/agenda/outbox';

declare module '../../engine/types' {
  interface Slices {
    /** `told`: about the present spell of pressure. */
    loadAdvice: { told: boolean; toldAt?: number };
  }
}

const messageId = 'load-advice';
/** Every test run can be a spell of its own, and the advice stays the same. */
const quietFor = 10 * minute;

/** Tells a working agent about pressure, once, with its tool results. */
export const loadAdvice: Feature<'loadAdvice'> = {
  name: 'loadAdvice',
  initial: { told: false },
  on: {
    'tools.settled'(state, { subagentId }, ctx) {
      const { pressure } = ctx.world;
      if (!pressure?.length || subagentId || state.told) return;
      if (state.toldAt !== undefined && ctx.now < state.toldAt + quietFor) return;
      state.told = true;
      state.toldAt = ctx.now;
      say(ctx, { id: messageId, source: 'load', purpose: 'notice', text: underPressure(pressure), when: 'along' });
    },
  },
  settle(state, ctx) {
    if (!state.told || ctx.world.pressure?.length) return;
    state.told = false;
    if (isUndelivered(ctx.run, messageId)) ctx.emit({ type: 'outbox.retract', id: messageId });
  },
};

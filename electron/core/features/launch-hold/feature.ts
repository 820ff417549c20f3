import type { Feature } from '../../engine/types';
import { phrase } from '../../phrase';
import { ask } from '../../run/inbox/feature';
import { unreadableLimit } from '../../settings/layers';

declare module '../../engine/types' {
  interface Slices {
    /** A live run that changes its process, as for another model, goes on with the last good values. */
    launchHold: { isRelaunching: boolean; gate?: string };
  }
}

const by = 'launchHold';

/** Whatever asks for it, no run starts or resumes while a budget or a permission cannot be read. */
export const launchHold: Feature<'launchHold'> = {
  name: 'launchHold',
  initial: { isRelaunching: false },
  on: {
    'launch.requested'(state, { gate }, ctx) {
      const detail = state.isRelaunching ? undefined : unreadableLimit(ctx.world.settings, ctx.run.project);
      state.gate = detail && gate;
      if (!detail) return;
      ctx.emit({ type: 'gate.hold', gate, by });
      const title = phrase('This run starts once the settings can be read');
      ask(ctx, { id: by, topic: by, kind: 'attention', title, detail, options: [], gate });
    },
  },
  settle(state, ctx) {
    state.isRelaunching = ctx.run.process.next !== undefined;
    if (state.gate === undefined || unreadableLimit(ctx.world.settings, ctx.run.project)) return;
    ctx.emit({ type: 'gate.release', gate: state.gate, by });
    state.gate = undefined;
  },
};

import type { Feature } from '../engine/types';
import type { Settings } from '../settings/schema';

declare module '../engine/types' {
  interface Slices {
    /** Settings that hold for this run alone, over the project's. */
    overrides: Partial<Settings>;
  }
  interface Events {
    'settings.override': { set?: Partial<Settings>; unset?: (keyof Settings)[] };
  }
}

export const overrides: Feature<'overrides'> = {
  name: 'overrides',
  initial: {},
  on: {
    'settings.override'(state, { set, unset = [] }, ctx) {
      Object.assign(state, set);
      for (const key of unset) delete state[key];
      ctx.persist();
    },
  },
};

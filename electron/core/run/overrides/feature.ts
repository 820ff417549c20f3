import type { Feature } from '../../engine/types';
import type { SettingKey, Settings } from '../../settings/schema';

declare module '../../engine/types' {
  interface Slices {
    /** Settings that hold for this run alone, over the project's. */
    overrides: Partial<Settings>;
  }
  interface Events {
    'settings.override': { set?: Partial<Settings>; unset?: (keyof Settings)[] };
  }
}

function copySetting<Key extends SettingKey>(key: Key, from: Partial<Settings>, to: Partial<Settings>): void {
  to[key] = from[key];
}

export const overrides: Feature<'overrides'> = {
  name: 'overrides',
  initial: {},
  on: {
    'settings.override'(state, { set = {}, unset = [] }, ctx) {
      for (const key of Object.keys(set) as SettingKey[]) copySetting(key, set, state);
      for (const key of unset) delete state[key];
      ctx.persist();
    },
  },
};

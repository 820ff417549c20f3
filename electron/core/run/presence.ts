import { minute } from '../format';
import type { Settings } from '../settings/schema';

declare module '../engine/types' {
  interface World {
    away: boolean;
    /** When the user left; undefined while they are here. */
    awaySince: number | undefined;
  }
}

/** Also the patience with whoever has just typed: they were there a moment ago, whatever the setting says. */
export const awayAfter = 10 * minute;

export interface Presence {
  now: number;
  locked: boolean;
  /** The latest sign of the user: keyboard, mouse, or starting the app. */
  activeAt: number;
}

/** When the user left, or undefined while they are here. */
export function leftAt(mode: Settings['away'], { now, locked, activeAt }: Presence): number | undefined {
  if (mode !== 'auto') return mode === 'on' ? now : undefined;
  return locked || now - activeAt >= awayAfter ? activeAt : undefined;
}

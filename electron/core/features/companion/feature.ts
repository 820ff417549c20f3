import type { Feature } from '../../engine/types';
import { type CallMood, moodOfCall } from './call-mood';

declare module '../../engine/types' {
  interface Slices {
    /** Reads and edits are over in milliseconds, so the latest is kept for the companion to show. */
    companion: { latest?: { mood: CallMood; at: number } };
  }
}

export const companion: Feature<'companion'> = {
  name: 'companion',
  initial: {},
  on: {
    'tool.finished'(state, { call }, ctx) {
      const mood = moodOfCall(call);
      if (mood === 'reading' || mood === 'typing') state.latest = { mood, at: ctx.now };
    },
  },
};

import type { Feature } from '../../engine/types';
import { phrase } from '../../phrase';
import { notify } from '../../run/notices/feature';

declare module '../../engine/types' {
  interface Slices {
    autoMode: { refusedInARow: number };
  }
}

/** The client asks the user in place of a third refusal in a row. */
const refusalsBeforeAsking = 2;

/** Says why a run that needed no answers has begun to ask. */
export const autoMode: Feature<'autoMode'> = {
  name: 'autoMode',
  initial: { refusedInARow: 0 },
  on: {
    'tool.refused'(state) {
      state.refusedInARow += 1;
    },
    'tool.finished'(state) {
      state.refusedInARow = 0;
    },
    'permission.requested'(state, _event, ctx) {
      if (state.refusedInARow < refusalsBeforeAsking) return;
      state.refusedInARow = 0;
      notify(ctx, 'warning', phrase('Auto mode denied several calls in a row, and now asks for your approval.'));
    },
  },
};

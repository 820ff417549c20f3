import type { Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase, verbatim } from '../../phrase';
import { hasTurnPending, isHeld } from '../../run/agenda/rules';
import { notify } from '../../run/notices/feature';
import { isRenewing } from '../../run/renewal/selectors';
import { awaitedStop, finiteBackground } from '../../run/turn/selectors';

declare module '../../engine/types' {
  interface Slices {
    turnDone: { isDue: boolean; notesSayDone?: boolean };
  }
}

/** Tells the user of a finished turn, unless more work follows by itself. */
export const turnDone: Feature<'turnDone'> = {
  name: 'turnDone',
  initial: { isDue: false },
  // Each may have more work for the agent.
  after: ['autopilot', 'queue', 'verify'],
  on: {
    'turn.ended'(state, { how }) {
      state.isDue = how === 'done';
      state.notesSayDone &&= undefined;
    },
    'renewal.ended'(state, { outcome }) {
      if (outcome === 'done') state.notesSayDone = true;
    },
  },
  settle(state, ctx) {
    const { run } = ctx;
    if (run.turn.current || awaitedStop(run)) return;
    if (state.notesSayDone) notify(ctx, 'handoff', phrase('The notes say that nothing is left to do.'));
    state.notesSayDone &&= undefined;
    if (!state.isDue || isRenewing(run) || isHeld(run, 'check')) return;
    state.isDue = false;
    const isRoundOfLoop = run.turn.last?.origin === 'client' && run.schedules.pending.length > 0;
    if (isRoundOfLoop || hasTurnPending(run) || finiteBackground(run).length > 0) return;
    const message = excerpt(run.turn.last?.message ?? '', 160);
    notify(ctx, 'turnDone', message ? verbatim(message) : phrase('The turn is done.'));
  },
};

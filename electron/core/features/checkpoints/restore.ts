import type { Context, Feature } from '../../engine/types';
import { phrase } from '../../phrase';
import { filesRestored, restoreCutShort } from '../../prompts/checkpoints';
import { say } from '../../run/agenda/outbox';
import { notify } from '../../run/notices/feature';

interface Restore {
  underWay: boolean;
  heldGates: string[];
}

declare module '../../engine/types' {
  interface Slices {
    restore: Restore;
  }
  interface Events {
    'restore.started': object;
    /** `paths` were written or removed. There are none if it was refused, and it is not known which if it broke off. */
    'restore.ended': { paths?: string[] };
  }
}

const by = 'restore';

function end(state: Restore, { paths }: { paths?: string[] }, ctx: Context): void {
  if (!state.underWay) return;
  if (paths?.length !== 0)
    say(ctx, { source: by, purpose: 'notice', text: paths ? filesRestored(paths) : restoreCutShort, when: 'along' });
  if (!paths)
    notify(ctx, 'warning', phrase('A restore was cut short. Nothing is lost: restore again, or go back to before it.'));
  for (const gate of state.heldGates) ctx.emit({ type: 'gate.release', gate, by });
  ctx.emit({ type: 'agenda.release', hold: by });
  state.underWay = false;
  state.heldGates = [];
}

function hold(state: Restore, { gate }: { gate: string }, ctx: Context): void {
  if (!state.underWay) return;
  state.heldGates.push(gate);
  ctx.emit({ type: 'gate.hold', gate, by });
}

/** Holds the run while its files are put back, and then tells the agent. */
export const restore: Feature<'restore'> = {
  name: 'restore',
  initial: { underWay: false, heldGates: [] },
  on: {
    'restore.started'(state, _event, ctx) {
      state.underWay = true;
      ctx.emit({ type: 'agenda.hold', hold: by });
      for (const gate of Object.keys(ctx.run.gates)) hold(state, { gate }, ctx);
      ctx.persist();
    },
    'prompt.submitted': hold,
    'tool.requested': hold,
    'tools.settled': hold,
    'restore.ended': end,
    'app.restarted': (state, _event, ctx) => end(state, {}, ctx),
  },
};

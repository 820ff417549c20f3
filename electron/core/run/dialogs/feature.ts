import type { Context, Feature, Slices } from '../../engine/types';
import { phrase, verbatim } from '../../phrase';
import { ask, withdraw } from '../inbox/feature';

declare module '../../engine/types' {
  interface Slices {
    /** Whether the terminal shows a dialog that no hook can answer. */
    dialogs: { inputNeeded: boolean };
  }
  interface Events {
    /** The dialog has gone from the screen. */
    'input.settled': object;
  }
}

export const dialogTopic = 'dialog';

function movedOn(state: Slices['dialogs'], _event: object, ctx: Context): void {
  if (state.inputNeeded) withdraw(ctx, dialogTopic);
  state.inputNeeded = false;
}

/** Points the user to a dialog in the terminal, until what happens next shows that it has gone. */
export const dialogs: Feature<'dialogs'> = {
  name: 'dialogs',
  initial: { inputNeeded: false },
  on: {
    'input.needed'(state, { message }, ctx) {
      if (ctx.run.inbox.items.some(({ topic }) => topic === dialogTopic)) return;
      state.inputNeeded = true;
      ask(ctx, {
        id: dialogTopic,
        topic: dialogTopic,
        kind: 'attention',
        title: phrase('The terminal needs your input'),
        detail: verbatim(message),
        options: [{ id: 'dismiss', label: phrase('Dismiss') }],
        blocking: true,
      });
    },
    'tool.finished'(state, event, ctx) {
      if (!event.call.subagentId) movedOn(state, event, ctx);
    },
    'tools.settled'(state, event, ctx) {
      if (!event.subagentId) movedOn(state, event, ctx);
    },
    'input.settled': movedOn,
    'turn.started': movedOn,
    'turn.ended': movedOn,
    'agent.exited': movedOn,
    'app.restarted': movedOn,
  },
};

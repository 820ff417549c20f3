import type { Context, Events, Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import { formDeclined } from '../../prompts/session';
import { notify } from '../../run/notices/feature';

declare module '../../engine/types' {
  interface Slices {
    forms: object;
  }
  interface Events {
    /** One that was open when the user left has been closed in the terminal. */
    'form.cancelled': { server: string; message: string };
  }
}

function tellOfDeclining({ server, message }: Events['form.cancelled'], ctx: Context): void {
  const values = { server: excerpt(server, 60), message: excerpt(message, 200) };
  notify(ctx, 'warning', phrase('You were away, so a request from {{server}} was denied: {{message}}', values));
}

/** A tool's form stops the whole turn, so while the user is away it is declined. */
export const forms: Feature<'forms'> = {
  name: 'forms',
  initial: {},
  on: {
    'form.requested'(_state, { gate, server, message }, ctx) {
      if (!ctx.world.away) return;
      ctx.emit({ type: 'gate.deny', gate, reason: formDeclined });
      tellOfDeclining({ server, message }, ctx);
    },
    'form.cancelled'(_state, form, ctx) {
      ctx.emit({ type: 'input.settled' });
      tellOfDeclining(form, ctx);
    },
  },
};

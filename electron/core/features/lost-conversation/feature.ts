import type { Feature } from '../../engine/types';
import { phrase } from '../../phrase';
import { afterLostConversation } from '../../prompts/session';
import { say } from '../../run/agenda/outbox';
import { notify } from '../../run/notices/feature';
import { carriesNotes } from '../../run/renewal/selectors';

declare module '../../engine/types' {
  interface Slices {
    lostConversation: object;
  }
}

/** A resume that finds no conversation goes on from what Sentinel has kept. */
export const lostConversation: Feature<'lostConversation'> = {
  name: 'lostConversation',
  initial: {},
  on: {
    'context.started'(_state, { isConversationLost }, ctx) {
      // A handoff that has its notes was about to leave the conversation anyway.
      if (!isConversationLost || carriesNotes(ctx.run)) return;
      const text = afterLostConversation(ctx.run.instructions, ctx.run.notes.last?.text);
      say(ctx, { id: 'lost-conversation', source: 'recovery', purpose: 'continuation', text, when: 'idle' });
      notify(
        ctx,
        'warning',
        phrase('The conversation could not be found. The run goes on from your words and any notes.'),
      );
    },
  },
};

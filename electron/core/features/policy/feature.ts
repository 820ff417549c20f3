import type { Feature } from '../../engine/types';
import { policiesChanged } from '../../prompts/policy';
import { say } from '../../run/agenda/outbox';
import { wentThrough } from '../../run/gates/feature';
import { defaults, type Settings } from '../../settings/schema';
import { activePolicies } from './system-prompt';

declare module '../../engine/types' {
  interface Slices {
    /** Each is a set of policies, as `signature` writes it. */
    policy: {
      /** In the system prompt of the conversations that this process starts. */
      launched: string;
      /** In this conversation's system prompt, which a resume does not renew. */
      recorded: string;
      /** What this context was told last. */
      heard: string;
      /** In the note that waits in the outbox. */
      pending?: string;
      sessionId?: string;
    };
  }
}

const noteId = 'policy-note';

const signature = (settings: Settings): string =>
  `${settings['policy.frontier'] ? 'frontier ' : ''}${settings['policy.releaseCheck'] ? 'release ' : ''}${settings['answers.style']}`;

const none = signature(defaults);
const unknown = 'unknown';

/** Changing a system prompt would cost the cache, so a context whose policies are out of date gets a note. */
export const policy: Feature<'policy'> = {
  name: 'policy',
  initial: { launched: none, recorded: none, heard: none },
  on: {
    'gate.closed'(state, { request, answer }, ctx) {
      if (request.type === 'launch.requested' && wentThrough(answer)) state.launched = signature(ctx.settings);
    },
    'context.started'(state, { sessionId, source }) {
      if (source === 'startup' || source === 'clear') state.heard = state.recorded = state.launched;
      // A summary may have dropped the notes.
      else if (source === 'compact') state.heard = state.heard === state.recorded ? state.heard : unknown;
      else if (sessionId !== state.sessionId) state.heard = state.recorded = state.heard === none ? none : unknown;
      state.sessionId = sessionId;
    },
    'message.delivered'(state, { message }) {
      if (message.id === noteId) {
        state.heard = state.pending ?? unknown;
        state.pending = undefined;
      }
    },
    'message.returned'(state, { message }) {
      if (message.id !== noteId) return;
      state.pending = state.heard;
      state.heard = unknown;
    },
  },
  settle(state, ctx) {
    if (ctx.run.process.phase !== 'running') return;
    const wanted = signature(ctx.settings);
    const due = wanted === state.heard ? undefined : wanted;
    if (due === state.pending) return;
    state.pending = due;
    if (due === undefined) return ctx.emit({ type: 'outbox.retract', id: noteId });
    say(ctx, {
      id: noteId,
      source: 'policy',
      purpose: 'notice',
      text: policiesChanged(activePolicies(ctx.settings)),
      when: 'along',
    });
  },
};

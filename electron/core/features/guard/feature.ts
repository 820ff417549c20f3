import { z } from 'zod';
import type { Target } from '../../classify/types';
import type { Feature, InputsOf } from '../../engine/types';
import { declined } from '../../prompts/guard';
import { undecidedCalls } from '../../run/calls/requests';
import { recordVerdict, referenceOf } from '../../run/calls/verdicts';
import { always } from './card';
import { approve, by, decide, type Guard, judge, takeCardDown } from './decide';
import type { Ruling } from './permit/ruling';

const commands = { 'guard.revoke': { input: z.object({ category: z.string() }) } };

declare module '../../engine/types' {
  interface Slices {
    guard: Guard;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Effects {
    /** Answered by `loss.assessed`. The call waits until then. */
    'loss.assess': { gate: string; targets: Target[] };
    /** Adds to the project's `permit.commands`. */
    'permit.list': { commands: string[] };
  }
  interface Events {
    /** `lost` are the paths that nothing could bring back. */
    'loss.assessed': { gate: string; lost: string[] };
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    /** What the guard would do with a shell command in this run. Runs nothing. */
    'guard.try'(input: { runId: string; command: string }): Ruling;
  }
}

function forget(state: Guard, callIds: string[]): void {
  for (const list of ['allowed', 'unconfined'] as const) {
    if (state[list].some((id) => callIds.includes(id))) state[list] = state[list].filter((id) => !callIds.includes(id));
  }
}

const forgetAll = (state: Guard): void => forget(state, [...state.allowed, ...state.unconfined]);

/** Denies or holds tool calls by their categories, and puts the agent's own permission prompts in the inbox. */
export const guard: Feature<'guard'> = {
  name: 'guard',
  failsClosed: true,
  // The user is not asked about a call that these refuse or put off anyway.
  after: ['loopBreaker', 'subagents', 'dialogs', 'permit'],
  initial: { grants: [], asking: {}, allowed: [], unconfined: [], losses: {} },
  commands,
  on: {
    'guard.revoke'(state, { category }, ctx) {
      state.grants = state.grants.filter((grant) => grant !== category);
      ctx.persist();
    },
    'inbox.answered'(state, { item, option, text }, ctx) {
      const request = item.topic === by ? undecidedCalls(ctx.run).find(({ gate }) => gate === item.gate) : undefined;
      const card = request && state.asking[request.gate];
      if (!card) return;
      if (option === 'deny') {
        delete state.asking[request.gate];
        ctx.emit({ type: 'gate.deny', gate: request.gate, reason: declined(referenceOf(request.call.id), text) });
        return recordVerdict(ctx, card.matter, 'declined');
      }
      if (option === 'allow-category' && card.grant) {
        state.grants.push(card.grant);
        // Another part of the call still asks; `settle` puts that to the user.
        const ruling = judge(state, request, ctx);
        if (ruling.kind === 'object' && ruling.judgement.category !== 'sandbox') return;
        if (ruling.kind === 'assess') return takeCardDown(state, request.gate, ctx);
      }
      if (option === always) ctx.effect({ type: 'permit.list', commands: card.listable ?? [] });
      recordVerdict(ctx, card.matter, 'allowed');
      approve(state, request, ctx);
    },
    'loss.assessed'(state, { gate, lost }) {
      if (state.losses[gate]) state.losses[gate] = { lost };
    },
    'gate.closed'(state, { request, answer }, ctx) {
      delete state.losses[request.gate];
      const card = state.asking[request.gate];
      if (card) recordVerdict(ctx, card.matter, 'withdrawn');
      if (card) delete state.asking[request.gate];
      if ('call' in request && answer.outcome !== 'allowed') forget(state, [request.call.id]);
    },
    'tools.settled': (state, { callIds }) => forget(state, callIds),
    'tool.finished'(state, { call }, ctx) {
      forget(state, [call.id]);
      // It ran while its card was up, so the user allowed it in the terminal.
      for (const [gate, { matter }] of Object.entries(state.asking)) {
        if (matter.callId !== call.id) continue;
        delete state.asking[gate];
        recordVerdict(ctx, matter, 'allowed');
      }
    },
    'agent.exited': forgetAll,
    'app.restarted': forgetAll,
  },
  // One call at a time, so that the next sees a pass as used, or a request as filed.
  settle: (state, ctx) => void undecidedCalls(ctx.run).some((request) => decide(state, request, ctx)),
};

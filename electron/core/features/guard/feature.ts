import { z } from 'zod';
import type { Context, Feature, InputsOf } from '../../engine/types';
import { english } from '../../phrase';
import { declined, deniedByRule } from '../../prompts/guard';
import { type CallRequest, undecidedCalls } from '../../run/calls/requests';
import { type Case, caseOf, type Grant, recordVerdict, refuse } from '../../run/calls/verdicts';
import { ask, withdraw } from '../../run/inbox/feature';
import { cardFor } from './card';
import { isDialog } from './dialogs';
import { fileForLater, passFor } from './filed';
import { judgeCall, type Judgement, ownPrompt } from './judge';

interface Guard {
  grants: Grant[];
  /** The open cards, by gate. */
  asking: Record<string, { itemId: string; matter: Case; grant?: Grant }>;
  /** Ids of the unfinished calls that the user allowed, so that the agent's own prompt does not ask again. */
  allowed: string[];
}

const commands = { 'guard.revoke': { input: z.object({ category: z.string() }) } };

declare module '../../engine/types' {
  interface Slices {
    guard: Guard;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
}

declare module '../../app/commands' {
  interface AppCommands {
    /** What the guard would do with a shell command in this run; null if nothing. Runs nothing. */
    'guard.try'(input: { runId: string; command: string }): Judgement | null;
  }
}

const by = 'guard';

function judge(state: Guard, request: CallRequest, ctx: Context): Judgement | undefined {
  if (request.type === 'tool.requested') return judgeCall(request.call, state.grants, ctx);
  return isDialog(request.call) ? undefined : ownPrompt(request.call);
}

function takeCardDown(state: Guard, gate: string, ctx: Context): void {
  const card = state.asking[gate];
  if (!card) return;
  delete state.asking[gate];
  withdraw(ctx, card.itemId);
  ctx.emit({ type: 'gate.release', gate, by });
}

function approve(state: Guard, { gate, call }: CallRequest, ctx: Context): void {
  takeCardDown(state, gate, ctx);
  if (!state.allowed.includes(call.id)) state.allowed.push(call.id);
  ctx.emit({ type: 'gate.release', gate, by, approved: true });
}

function putToUser(state: Guard, { gate, call }: CallRequest, judgement: Judgement, ctx: Context): void {
  takeCardDown(state, gate, ctx);
  // A new id for each question, so that a late click on the one before does nothing.
  const itemId = ctx.newId();
  state.asking[gate] = { itemId, matter: caseOf(call, judgement), grant: judgement.grant };
  ctx.emit({ type: 'gate.hold', gate, by });
  ctx.emit({ type: 'filed.superseded', fingerprint: call.fingerprint });
  ask(ctx, { ...cardFor(call, judgement), id: itemId, topic: by, gate });
}

/** Brings one waiting call in line with the settings, grants and whereabouts of the moment. Says whether it acted. */
function decide(state: Guard, request: CallRequest, ctx: Context): boolean {
  const { gate, call } = request;
  const judgement = judge(state, request, ctx);
  const card = state.asking[gate];
  if (!judgement) {
    if (!card) return false;
    recordVerdict(ctx, card.matter, state.grants.some((grant) => grant === card.grant) ? 'allowed' : 'withdrawn');
    takeCardDown(state, gate, ctx);
  } else if (judgement.verdict === 'deny') {
    delete state.asking[gate];
    refuse(ctx, request, { ...judgement, told: deniedByRule(english(judgement.reason), judgement.category) });
  } else if (state.allowed.includes(call.id)) {
    if (ctx.run.gates[gate]?.approved) return false;
    approve(state, request, ctx);
  } else if (passFor(ctx.run, call)) {
    ctx.emit({ type: 'filed.claimed', fingerprint: call.fingerprint, gate });
    approve(state, request, ctx);
  } else if (ctx.world.away) {
    delete state.asking[gate];
    fileForLater(ctx, request, judgement);
  } else if (card?.matter.category === judgement.category) return false;
  else putToUser(state, request, judgement, ctx);
  return true;
}

function forget(state: Guard, callIds: string[]): void {
  if (state.allowed.some((id) => callIds.includes(id)))
    state.allowed = state.allowed.filter((id) => !callIds.includes(id));
}

/** Denies or holds tool calls by their categories, and puts the agent's own permission prompts in the inbox. */
export const guard: Feature<'guard'> = {
  name: 'guard',
  failsClosed: true,
  // The user is not asked about a call that these refuse anyway.
  after: ['loopBreaker', 'subagents', 'dialogs'],
  initial: { grants: [], asking: {}, allowed: [] },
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
        ctx.emit({ type: 'gate.deny', gate: request.gate, reason: declined(text) });
        return recordVerdict(ctx, card.matter, 'declined');
      }
      if (option === 'allow-category' && card.grant) {
        state.grants.push(card.grant);
        // Another part of the call still asks; `settle` puts that to the user.
        if (judge(state, request, ctx)) return;
      }
      recordVerdict(ctx, card.matter, 'allowed');
      approve(state, request, ctx);
    },
    'gate.closed'(state, { request, answer }, ctx) {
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
    'agent.exited': (state) => forget(state, state.allowed),
    'app.restarted': (state) => forget(state, state.allowed),
  },
  // One call at a time, so that the next sees a pass as used, or a request as filed.
  settle: (state, ctx) => void undecidedCalls(ctx.run).some((request) => decide(state, request, ctx)),
};

import type { Target } from '../../classify/types';
import type { Context } from '../../engine/types';
import { deniedByRule } from '../../prompts/guard';
import type { CallRequest } from '../../run/calls/requests';
import { type Case, caseOf, type Grant, recordVerdict, refuse } from '../../run/calls/verdicts';
import { ask, withdraw } from '../../run/inbox/feature';
import { cardFor, leavesSandbox } from './card';
import { isDialog } from './dialogs';
import { fileForLater, passFor } from './filed';
import { type Judgement, ownPrompt, stoppedCall } from './judge';
import { awaitsRelaunch } from './permit-terms';
import { listable, ruleOn, type Ruling } from './permit/ruling';

export interface Guard {
  grants: Grant[];
  /** The open cards, by gate. */
  asking: Record<string, { itemId: string; matter: Case; grant?: Grant; listable?: string[] }>;
  /** Ids of the unfinished calls that the user allowed, so that the agent's own prompt does not ask again. */
  allowed: string[];
  /** Ids of the unfinished calls that may run outside the sandbox. */
  unconfined: string[];
  /** By gate, the deletions whose loss has been asked for, with the answer once it has come. */
  losses: Record<string, { lost?: string[] }>;
}

export const by = 'guard';

export function judge(state: Guard, { type, gate, call }: CallRequest, ctx: Context): Ruling {
  if (type === 'tool.requested') {
    const ruling = ruleOn(call, { grants: state.grants, lost: state.losses[gate]?.lost }, ctx);
    return ruling.kind === 'object'
      ? { ...ruling, judgement: { ...ruling.judgement, listable: listable(call, ctx) } }
      : ruling;
  }
  if (isDialog(call)) return { kind: 'pass' };
  // Only without a sandbox does the client ask for want of a listing.
  const requested = ctx.run.turn.calls.find(({ id, client }) => id === call.id && !client?.sandboxed);
  return { kind: 'object', judgement: { ...ownPrompt(call), listable: requested && listable(requested, ctx) } };
}

export function takeCardDown(state: Guard, gate: string, ctx: Context): void {
  const card = state.asking[gate];
  if (!card) return;
  delete state.asking[gate];
  withdraw(ctx, card.itemId);
  ctx.emit({ type: 'gate.release', gate, by });
}

export function approve(state: Guard, { gate, call }: CallRequest, ctx: Context): void {
  takeCardDown(state, gate, ctx);
  if (!state.allowed.includes(call.id)) state.allowed.push(call.id);
  release(state, gate, call.id, leavesSandbox(call), ctx);
}

function release(state: Guard, gate: string, callId: string, outside: boolean, ctx: Context): void {
  if (outside) state.unconfined.push(callId);
  ctx.emit({ type: 'gate.release', gate, by, approved: true });
}

/** Lets go of a call that the guard has nothing against, or no longer has. Says whether it acted. */
function letThrough(state: Guard, { gate, call }: CallRequest, ruling: Ruling, ctx: Context): boolean {
  const card = state.asking[gate];
  if (card) {
    recordVerdict(ctx, card.matter, state.grants.some((grant) => grant === card.grant) ? 'allowed' : 'withdrawn');
    takeCardDown(state, gate, ctx);
  } else if (ruling.kind === 'permit' && !ctx.run.gates[gate]?.approved) {
    release(state, gate, call.id, ruling.outside, ctx);
  } else if (ctx.run.gates[gate]?.holders.includes(by)) {
    ctx.emit({ type: 'gate.release', gate, by });
  } else {
    return false;
  }
  return true;
}

function assessLoss(state: Guard, gate: string, targets: Target[], ctx: Context): boolean {
  if (state.losses[gate]) return false;
  state.losses[gate] = {};
  ctx.emit({ type: 'gate.hold', gate, by });
  ctx.effect({ type: 'loss.assess', gate, targets });
  return true;
}

function putToUser(state: Guard, { gate, call }: CallRequest, judgement: Judgement, ctx: Context): void {
  takeCardDown(state, gate, ctx);
  // A new id for each question, so that a late click on the one before does nothing.
  const itemId = ctx.newId();
  state.asking[gate] = {
    itemId,
    matter: caseOf(call, judgement),
    grant: judgement.grant,
    listable: judgement.listable,
  };
  ctx.emit({ type: 'gate.hold', gate, by });
  ctx.emit({ type: 'filed.superseded', fingerprint: call.fingerprint });
  ask(ctx, { ...cardFor(call, judgement), id: itemId, topic: by, gate });
}

/** Brings one waiting call in line with the settings, grants and whereabouts of the moment. Says whether it acted. */
export function decide(state: Guard, request: CallRequest, ctx: Context): boolean {
  const { gate, call } = request;
  if (awaitsRelaunch(ctx.run, gate)) return false;
  const ruling = judge(state, request, ctx);
  if (ruling.kind === 'assess') return assessLoss(state, gate, ruling.targets, ctx);
  if (ruling.kind !== 'object') return letThrough(state, request, ruling, ctx);
  const { judgement } = ruling;
  const card = state.asking[gate];
  if (judgement.verdict === 'deny') {
    delete state.asking[gate];
    refuse(ctx, request, { ...judgement, told: deniedByRule(stoppedCall(call, judgement), judgement.category) });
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

import type { Context, Feature, Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { approvedLater, declinedLater, describeCall, filedForLater, notFiled } from '../../prompts/guard';
import { say } from '../../run/agenda/outbox';
import type { ToolCall } from '../../run/agent/tool-call';
import type { CallRequest } from '../../run/calls/requests';
import { type Case, caseOf, recordVerdict, referenceOf } from '../../run/calls/verdicts';
import { wentThrough } from '../../run/gates/feature';
import { ask, maxTextLength, withdraw } from '../../run/inbox/feature';
import { allow, always, cardFor, deny, sentences } from './card';
import { type Judgement, stoppedCall } from './judge';

interface Filed {
  /** Also the id of its inbox item. */
  id: string;
  fingerprint: string;
  matter: Case;
  /** The call as the agent must repeat it, perhaps in a context that never saw it. */
  call: string;
  approved?: boolean;
  /** The gate that is using the approval. If that call is stopped after all, the approval is kept. */
  claimedBy?: string;
  listable?: string[];
}

interface Away {
  filed: Filed[];
  /** The cards say that the run has ended. */
  ended: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    away: Away;
  }
  interface Events {
    'filed.added': { filed: Filed };
    'filed.claimed': { fingerprint: string; gate: string };
    /** The user is being asked about the same call in person. */
    'filed.superseded': { fingerprint: string };
  }
}

const topic = 'filed';
const dismissAll = 'dismiss-all';
/** Of waiting requests, and of unused approvals, in one run. */
const maxFiled = 50;

export const passFor = ({ away }: Run, call: ToolCall): boolean =>
  away.filed.some(({ fingerprint, approved, claimedBy }) => fingerprint === call.fingerprint && approved && !claimedBy);

/** Refuses the call for now, and leaves the question for the user's return. */
export function fileForLater(ctx: Context, { gate, call }: CallRequest, judgement: Judgement): void {
  const { fingerprint } = call;
  const waiting = ctx.run.away.filed.filter(({ approved }) => !approved);
  const earlier = waiting.find((filed) => filed.fingerprint === fingerprint);
  const card = cardFor(call, judgement);
  const matter = caseOf(call, judgement);
  const fits = waiting.length < maxFiled && (card.quote?.text.length ?? 0) <= maxTextLength;
  const stopped = { ...stoppedCall(call, judgement), reference: referenceOf(earlier?.matter.callId ?? call.id) };
  ctx.emit({ type: 'gate.deny', gate, reason: earlier || fits ? filedForLater(stopped) : notFiled(stopped) });
  if (earlier) return;
  recordVerdict(ctx, matter, fits ? 'filed' : 'denied');
  if (!fits) return;
  const id = ctx.newId();
  const note = phrase('Asked while you were away ({{reference}}). Allowing it lets this exact call through once.', {
    reference: stopped.reference,
  });
  const options = card.options.filter((option) => [allow.id, always, deny.id].includes(option.id));
  ctx.emit({
    type: 'filed.added',
    filed: { id, fingerprint, matter, call: describeCall(call), listable: judgement.listable },
  });
  ask(ctx, { ...card, id, topic, detail: sentences(card.detail, note), options });
}

/** Puts on each card, or takes off it, that its run has ended. */
function markCards(ended: boolean, ctx: Context): void {
  const items = ctx.run.inbox.items.filter((item) => item.topic === topic);
  const dismissal = { id: dismissAll, label: phrase('Dismiss all from this run') };
  for (const item of items) {
    const options = item.options.filter(({ id }) => id !== dismissAll);
    const wasMarked = options.length < item.options.length;
    if (wasMarked === ended) continue;
    const detail = ended
      ? phrase('This run has ended; your answer reaches it if you resume it. {{detail}}', { detail: item.detail ?? '' })
      : (item.detail?.values?.detail as Phrase);
    ctx.emit({ type: 'inbox.reword', id: item.id, detail, options: ended ? [...options, dismissal] : options });
  }
}

function drop(state: Away, ctx: Context, isOver: (filed: Filed) => boolean): void {
  for (const { id, approved, matter } of state.filed.filter(isOver)) {
    state.filed = state.filed.filter((filed) => filed.id !== id);
    if (!approved) recordVerdict(ctx, matter, 'withdrawn');
    withdraw(ctx, id);
    ctx.emit({ type: 'outbox.retract', id });
    ctx.persist();
  }
}

/** Keeps the calls that were refused because nobody was there to ask, and the approvals given since. */
export const away: Feature<'away'> = {
  name: 'away',
  initial: { filed: [], ended: false },
  on: {
    'filed.added'(state, { filed }) {
      const stale = state.filed.filter(({ approved }) => approved).slice(0, -maxFiled);
      state.filed = [...state.filed.filter((one) => !stale.includes(one)), filed];
    },
    'filed.claimed'(state, { fingerprint, gate }) {
      const pass = state.filed.find((filed) => filed.fingerprint === fingerprint && filed.approved && !filed.claimedBy);
      if (pass) pass.claimedBy = gate;
    },
    'filed.superseded': (state, { fingerprint }, ctx) =>
      drop(state, ctx, (filed) => filed.fingerprint === fingerprint && !filed.approved),
    'inbox.answered'(state, { item, option, text }, ctx) {
      const filed = state.filed.find(({ id }) => id === item.id);
      if (!filed) return;
      if (option === dismissAll) return drop(state, ctx, ({ approved }) => !approved);
      if (option === always) ctx.effect({ type: 'permit.list', commands: filed.listable ?? [] });
      const approved = option !== deny.id;
      const reference = referenceOf(filed.matter.callId);
      const answer = approved ? approvedLater(reference, filed.call) : declinedLater(reference, filed.call, text);
      recordVerdict(ctx, filed.matter, approved ? 'allowed' : 'declined');
      say(ctx, { id: filed.id, source: 'approval', purpose: 'answer', text: answer, when: 'soon' });
      if (approved) filed.approved = true;
      else state.filed = state.filed.filter(({ id }) => id !== item.id);
    },
    'gate.closed'(state, { request, answer }, ctx) {
      const pass = state.filed.find(({ claimedBy }) => claimedBy === request.gate);
      if (pass && wentThrough(answer)) drop(state, ctx, ({ id }) => id === pass.id);
      else if (pass) pass.claimedBy = undefined;
    },
    // It ran after all: by a grant, a changed setting or an answer in the terminal.
    'tool.finished': (state, { call }, ctx) => drop(state, ctx, ({ fingerprint }) => fingerprint === call.fingerprint),
  },
  settle(state, ctx) {
    const ended = ctx.run.process.phase === 'exited' && ctx.run.process.restartAt === undefined;
    if (state.ended === ended) return;
    state.ended = ended;
    markCards(ended, ctx);
  },
};

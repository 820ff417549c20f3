import type { Context, Feature, Run } from '../../engine/types';
import { english, phrase } from '../../phrase';
import { approvedLater, declinedLater, describeCall, filedForLater, notFiled } from '../../prompts/guard';
import { say } from '../../run/agenda/outbox';
import type { ToolCall } from '../../run/agent/tool-call';
import type { CallRequest } from '../../run/calls/requests';
import { type Case, caseOf, recordVerdict } from '../../run/calls/verdicts';
import { wentThrough } from '../../run/gates/feature';
import { ask, maxTextLength, withdraw } from '../../run/inbox/feature';
import { allow, cardFor, deny } from './card';
import type { Judgement } from './judge';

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
}

interface Away {
  filed: Filed[];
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
/** Of waiting requests, and of unused approvals, in one run. */
const maxFiled = 50;

export const passFor = ({ away }: Run, call: ToolCall): boolean =>
  away.filed.some(({ fingerprint, approved, claimedBy }) => fingerprint === call.fingerprint && approved && !claimedBy);

/** Refuses the call for now, and leaves the question for the user's return. */
export function fileForLater(ctx: Context, { gate, call }: CallRequest, judgement: Judgement): void {
  const { fingerprint } = call;
  const waiting = ctx.run.away.filed.filter(({ approved }) => !approved);
  const isNew = !waiting.some((filed) => filed.fingerprint === fingerprint);
  const card = cardFor(call, judgement);
  const matter = caseOf(call, judgement);
  const fits = waiting.length < maxFiled && (card.quote?.text.length ?? 0) <= maxTextLength;
  ctx.emit({ type: 'gate.deny', gate, reason: isNew && !fits ? notFiled : filedForLater(english(judgement.reason)) });
  if (!isNew) return;
  recordVerdict(ctx, matter, fits ? 'filed' : 'denied');
  if (!fits) return;
  const id = ctx.newId();
  const note = phrase('Filed while you were away. Allowing it lets this exact call through once.');
  const detail = card.detail ? phrase('{{first}} {{second}}', { first: card.detail, second: note }) : note;
  ctx.emit({ type: 'filed.added', filed: { id, fingerprint, matter, call: describeCall(call) } });
  ask(ctx, { ...card, id, topic, detail, options: [allow, deny] });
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
  initial: { filed: [] },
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
      const approved = option === 'allow';
      const answer = approved ? approvedLater(filed.call) : declinedLater(filed.call, text);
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
};

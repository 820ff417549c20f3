import type { Context, Feature, Run } from '../../engine/types';
import { excerpt, minute, second } from '../../format';
import { phrase } from '../../phrase';
import type { GateRequest } from '../gates/feature';
import { notify } from '../notices/feature';
import { isIdle } from '../turn/selectors';
import { currentContext } from '../usage/selectors';

export interface Message {
  /** Saying an id that is still in the outbox replaces its text. */
  id: string;
  source: string;
  text: string;
  /**
   * `idle`: as a turn of its own. `soon`: at the next safe boundary, or as a turn of its own.
   * `along`: with the next tool results or prompt; it never starts a turn or prolongs one.
   */
  when: 'idle' | 'soon' | 'along';
  /** Goes ahead of what already waits. */
  first?: boolean;
  /** Goes out even while the outbox is held. */
  urgent?: boolean;
}

interface Sent {
  message: Message;
  at: number;
  transcript?: string;
}

interface Outbox {
  waiting: Message[];
  /** On its way as a prompt; no hook has confirmed it. */
  sending?: Sent & { overdue?: boolean };
  /** Handed over, but the model has not answered since. After an exit, the transcript tells whether they arrived. */
  unanswered: Sent[];
  checking: boolean;
  holds: string[];
  retryAt?: number;
}

declare module '../../engine/types' {
  interface Slices {
    outbox: Outbox;
  }
  interface Events {
    'outbox.say': { message: Message };
    /** Does nothing once the message is on its way. */
    'outbox.retract': { id: string };
    'outbox.hold': { by: string };
    'outbox.release': { by: string };
    /** Exactly once for each message, unless an exit loses it: then `message.returned` comes in between. */
    'message.delivered': { message: Message };
    'message.returned': { message: Message };
    'message.failed': { messageId: string };
    'transcript.searched': { missing: string[] };
  }
  interface Effects {
    'transcript.search': { messages: { id: string; text: string; since: number; transcript?: string }[] };
  }
  interface JournalEntries {
    message: { id: string; source: string; excerpt: string };
  }
}

/** Claude Code cuts a hook's added context at about 10,000 characters. Longer text waits for a prompt of its own. */
const maxAddedContext = 9000;
const retryDelay = 2 * second;
const overdueAfter = minute;

export const say = (ctx: Context, message: Omit<Message, 'id'> & { id?: string }): void =>
  ctx.emit({ type: 'outbox.say', message: { ...message, id: message.id ?? ctx.newId() } });

export const isUndelivered = ({ outbox }: Run, id: string): boolean =>
  outbox.sending?.message.id === id || outbox.waiting.some((message) => message.id === id);

/** Whether something is about to start a turn. */
export const hasTurnPending = ({ outbox }: Run): boolean =>
  outbox.sending !== undefined || outbox.waiting.some((message) => message.when !== 'along');

const stamp = (message: Message, ctx: Context): Sent => ({
  message,
  at: ctx.now,
  transcript: currentContext(ctx.run)?.transcript,
});

function take(state: Outbox, message: Message): void {
  state.waiting = state.waiting.filter(({ id }) => id !== message.id);
}

function announce({ message }: Sent, ctx: Context): void {
  ctx.emit({ type: 'message.delivered', message });
  ctx.record({ kind: 'message', id: message.id, source: message.source, excerpt: excerpt(message.text) });
}

function markDelivered(state: Outbox, sent: Sent, ctx: Context): void {
  state.unanswered.push(sent);
  announce(sent, ctx);
  ctx.persist();
}

function ridersFor(request: GateRequest, messages: Message[]): Message[] {
  const unhurried = messages.filter(({ when }) => when !== 'idle');
  const fits = ({ text }: Message): boolean => text.length <= maxAddedContext;
  if (request.type === 'turn.ending') return unhurried.some((one) => one.when === 'soon' && fits(one)) ? unhurried : [];
  if (request.type === 'context.compacted') return messages.filter(({ when }) => when === 'along');
  const reachesModel = request.type === 'prompt.submitted' || (request.type === 'tools.settled' && !request.subagentId);
  return reachesModel ? unhurried : [];
}

function rideAlong(state: Outbox, messages: Message[], ctx: Context): void {
  const gate = Object.values(ctx.run.gates).find(
    (open) => open.holders.length === 0 && open.denial === undefined && ridersFor(open.request, messages).length > 0,
  );
  if (!gate) return;
  let room = maxAddedContext - gate.context.join('').length;
  const blocked = new Set<string>();
  for (const message of ridersFor(gate.request, messages)) {
    // A message that must wait keeps later ones from its own source behind it.
    if (message.text.length > room) blocked.add(message.source);
    const isBehindPrompt = message.source === state.sending?.message.source && !message.urgent;
    if (isBehindPrompt || blocked.has(message.source)) continue;
    room -= message.text.length;
    take(state, message);
    ctx.emit({ type: 'gate.amend', gate: gate.request.gate, context: message.text });
    markDelivered(state, stamp(message, ctx), ctx);
  }
}

function startTurn(state: Outbox, messages: Message[], ctx: Context): void {
  const message = messages.find(({ when }) => when !== 'along');
  if (!message || state.sending || (state.retryAt !== undefined && !ctx.reached(state.retryAt))) return;
  take(state, message);
  state.sending = stamp(message, ctx);
  state.retryAt = undefined;
  ctx.persist();
  ctx.effect({ type: 'agent.send', messageId: message.id, text: message.text });
}

function checkArrivals(state: Outbox, _event: object, ctx: Context): void {
  const doubtful = [...state.unanswered, ...(state.sending ? [state.sending] : [])];
  state.checking = doubtful.length > 0;
  if (!state.checking) return;
  const messages = doubtful.map(({ message: { id, text }, at, transcript }) => ({ id, text, since: at, transcript }));
  ctx.effect({ type: 'transcript.search', messages });
}

function markAnswered(state: Outbox): void {
  if (state.unanswered.length > 0) state.unanswered = [];
}

/** Delivers all that is said to the agent: in order, at a safe boundary, saved before sending, once. */
export const outbox: Feature<'outbox'> = {
  name: 'outbox',
  initial: { waiting: [], unanswered: [], checking: false, holds: [] },
  on: {
    'outbox.say'(state, { message }, ctx) {
      const queued = state.waiting.find(({ id }) => id === message.id);
      if (queued) Object.assign(queued, message);
      else if (message.first) state.waiting.unshift(message);
      else state.waiting.push(message);
      ctx.persist();
    },
    'outbox.retract'(state, { id }) {
      const message = state.waiting.find((queued) => queued.id === id);
      if (message) take(state, message);
    },
    'outbox.hold'(state, { by }) {
      if (!state.holds.includes(by)) state.holds.push(by);
    },
    'outbox.release'(state, { by }) {
      if (state.holds.includes(by)) state.holds = state.holds.filter((holder) => holder !== by);
    },
    'prompt.submitted'(state, { messageId }, ctx) {
      if (!state.sending || state.sending.message.id !== messageId) return;
      markDelivered(state, state.sending, ctx);
      state.sending = undefined;
    },
    'message.failed'(state, { messageId }, ctx) {
      if (state.sending?.message.id !== messageId) return;
      state.waiting.unshift(state.sending.message);
      state.sending = undefined;
      state.retryAt = ctx.now + retryDelay;
    },
    'tools.settled'(state, { subagentId }) {
      if (!subagentId) markAnswered(state);
    },
    'turn.ending': markAnswered,
    'turn.failed': markAnswered,
    'turn.interrupted': markAnswered,
    'agent.exited': checkArrivals,
    'app.restarted': checkArrivals,
    'transcript.searched'(state, { missing }, ctx) {
      const isLost = ({ message }: Sent): boolean => missing.includes(message.id);
      const lost = state.unanswered.filter(isLost);
      for (const { message } of lost) ctx.emit({ type: 'message.returned', message });
      if (state.sending && isLost(state.sending)) lost.push(state.sending);
      else if (state.sending) announce(state.sending, ctx);
      state.waiting.unshift(...lost.map(({ message }) => message));
      Object.assign(state, { sending: undefined, unanswered: [], checking: false });
      ctx.persist();
    },
  },
  settle(state, ctx) {
    if (state.checking) return;
    if (state.sending && !state.sending.overdue && ctx.reached(state.sending.at + overdueAfter)) {
      state.sending.overdue = true;
      notify(ctx, 'warning', phrase('A message is waiting for the prompt. Close any open dialog in the terminal.'));
    }
    const messages = state.waiting.filter(({ urgent }) => urgent === true || state.holds.length === 0);
    if (messages.length === 0) return;
    if (isIdle(ctx.run)) startTurn(state, messages, ctx);
    else rideAlong(state, messages, ctx);
  },
};

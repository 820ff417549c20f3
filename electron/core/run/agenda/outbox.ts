import type { Context, Feature, Run } from '../../engine/types';
import { excerpt, minute, second } from '../../format';
import { phrase } from '../../phrase';
import type { GateRequest } from '../gates/feature';
import { notify } from '../notices/feature';
import { isIdle } from '../turn/selectors';
import { currentContext } from '../usage/selectors';
import { admitted, next, type Purpose, rankOf } from './rules';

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
  purpose: Purpose;
  /** The part of the text that is the user's own. */
  usersWords?: string;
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
    /** The user does not want it sent, so its sender must not say it again. */
    'outbox.cancel': { id: string };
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

export const undelivered = ({ outbox: { sending, waiting } }: Run): Message[] =>
  sending ? [sending.message, ...waiting] : waiting;

export const isUndelivered = (run: Run, id: string): boolean => undelivered(run).some((message) => message.id === id);

export const isOnItsWay = ({ outbox }: Run, id: string): boolean => outbox.sending?.message.id === id;

const stamp = (message: Message, ctx: Context): Sent => ({
  message,
  at: ctx.now,
  transcript: currentContext(ctx.run)?.transcript,
});

function take(state: Outbox, message: { id: string }): void {
  if (state.waiting.some(({ id }) => id === message.id))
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
    const isBehindPrompt =
      message.source === state.sending?.message.source && message.purpose !== 'notes' && message.purpose !== 'rushed';
    if (isBehindPrompt || blocked.has(message.source)) continue;
    room -= message.text.length;
    take(state, message);
    ctx.emit({ type: 'gate.amend', gate: gate.request.gate, context: message.text });
    markDelivered(state, stamp(message, ctx), ctx);
  }
}

function startTurn(state: Outbox, ctx: Context): void {
  const message = next(ctx.run).send;
  if (!message || (state.retryAt !== undefined && !ctx.reached(state.retryAt))) return;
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
  initial: { waiting: [], unanswered: [], checking: false },
  on: {
    'run.created'(_state, { prompt }, ctx) {
      if (prompt) say(ctx, { source: 'user', purpose: 'prompt', text: prompt, when: 'idle' });
    },
    'outbox.say'(state, { message }, ctx) {
      const queued = state.waiting.findIndex(({ id }) => id === message.id);
      const behind = state.waiting.findLastIndex((other) => rankOf(other) <= rankOf(message));
      if (queued >= 0) state.waiting[queued] = message;
      else state.waiting.splice(behind + 1, 0, message);
      ctx.persist();
    },
    'outbox.retract': take,
    'outbox.cancel': take,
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
      state.sending = undefined;
      state.unanswered = [];
      state.checking = false;
      ctx.persist();
    },
  },
  settle(state, ctx) {
    if (state.checking) return;
    if (state.sending && !state.sending.overdue && ctx.reached(state.sending.at + overdueAfter)) {
      state.sending.overdue = true;
      notify(ctx, 'warning', phrase('A message is waiting for the prompt. Close any open dialog in the terminal.'));
    }
    if (state.waiting.length === 0) return;
    if (isIdle(ctx.run)) startTurn(state, ctx);
    else rideAlong(state, admitted(ctx.run), ctx);
  },
  status: (run) =>
    run.outbox.sending && !run.turn.current ? { state: 'working', activity: phrase('Sending') } : undefined,
};

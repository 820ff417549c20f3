import type { Context, Feature, Run } from '../../engine/types';
import { formatTokens, minute } from '../../format';
import { phrase } from '../../phrase';
import { afterFreshStart, promptCancelled, promptPutOff } from '../../prompts/cache';
import { hasLapsed } from '../../run/cache/selectors';
import { ask, withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { isUndelivered, type Message, say } from '../../run/outbox/feature';
import { awayAfter } from '../../run/presence';
import { isIdle } from '../../run/turn/selectors';
import { coldQuestion, coldTopic as by, unsentMessage, unsentTopic } from './cold-questions';

/** A typed prompt waits at its gate and a message in the outbox; a resume has sent nothing yet. */
type Held = { kind: 'typed' | 'message'; id: string; text: string } | { kind: 'resume' };

interface ColdStart {
  held?: Held & { since: number };
  /** The user has accepted this rebuild. */
  accepted?: boolean;
  /** When a compaction that has not finished is given up. */
  compactsBy?: number;
}

declare module '../../engine/types' {
  interface Slices {
    coldStart: ColdStart;
  }
}

const compactsWithin = 10 * minute;

const turnStarters = (run: Run): Message[] => run.outbox.waiting.filter(({ when }) => when !== 'along');

/** The queue takes its item back while the outbox is held, and offers it again afterwards. */
const isQueued = (run: Run, id: string): boolean => run.queue.items.some((item) => item.id === id);

const isExempt = ({ source, urgent }: Message): boolean =>
  urgent === true || source === 'handoff' || source === 'watcher';

function isAtStake(state: ColdStart, { run, settings, now }: Context): boolean {
  if ((run.usage.tokens ?? 0) < (settings['cache.coldResumeTokens'] ?? Infinity) || !hasLapsed(run, now)) return false;
  const isUnderWay = run.turn.current ?? run.autopilot.handoff ?? run.outbox.sending ?? state.compactsBy;
  return !state.accepted && isUnderWay === undefined && run.process.phase === 'running';
}

function hold(state: ColdStart, held: Held, ctx: Context): void {
  state.held = { ...held, since: ctx.now };
  ctx.emit({ type: 'outbox.hold', by });
  if (held.kind === 'typed') ctx.emit({ type: 'gate.hold', gate: held.id, by });
  if (held.kind === 'typed' || !ctx.world.away) ask(ctx, coldQuestion('text' in held ? held.text : undefined, ctx));
}

function letGo(state: ColdStart, ctx: Context): void {
  if (state.held?.kind === 'typed') ctx.emit({ type: 'gate.release', gate: state.held.id, by });
  state.held = undefined;
  withdraw(ctx, by);
  if (state.compactsBy === undefined) ctx.emit({ type: 'outbox.release', by });
}

const giveBack = (text: string, ctx: Context): void => ask(ctx, unsentMessage(ctx.newId(), text));

function cancel(held: Held, ctx: Context): void {
  if (held.kind === 'resume') return ctx.emit({ type: 'run.stop' });
  if (held.kind === 'typed') ctx.emit({ type: 'gate.deny', gate: held.id, reason: promptCancelled });
  else if (isQueued(ctx.run, held.id)) ctx.emit({ type: 'queue.remove', itemId: held.id });
  else ctx.emit({ type: 'outbox.retract', id: held.id });
  giveBack(held.text, ctx);
}

/** The client cannot clear or compact while it waits on a prompt, so the prompt moves to the outbox. */
function putOff(held: Held, option: 'fresh' | 'compact', ctx: Context): void {
  if (held.kind !== 'typed') return;
  ctx.emit({ type: 'gate.deny', gate: held.id, reason: promptPutOff });
  // After a fresh start it goes with the notes, not after all the work that they list.
  if (option === 'fresh') say(ctx, { source: 'user', text: afterFreshStart(held.text), when: 'soon', first: true });
  else say(ctx, { source: 'user', text: held.text, when: 'idle', first: true });
}

function decide(state: ColdStart, held: Held, option: string, ctx: Context): void {
  if (option === 'allow') state.accepted = true;
  else if (option === 'fresh') {
    putOff(held, option, ctx);
    ctx.emit({ type: 'handoff.start', asItIs: ctx.run.notes.last !== undefined });
  } else if (option === 'compact') {
    putOff(held, option, ctx);
    state.compactsBy = ctx.now + compactsWithin;
    ctx.effect({ type: 'agent.compact' });
  } else cancel(held, ctx);
  letGo(state, ctx);
}

/** Compacting would pay for the whole context too, and stale notes would lose work. */
function decideAlone(state: ColdStart, held: Held, ctx: Context): void {
  if (held.kind === 'resume') return letGo(state, ctx);
  const tokens = formatTokens(ctx.run.usage.tokens);
  const isFresh = ctx.run.notes.coversWork;
  const account = isFresh
    ? phrase('The cache lapsed while you were away. The notes were current, so the run started fresh from them.')
    : phrase('The cache lapsed while you were away. With no current notes, {{tokens}} tokens were sent again.', {
        tokens,
      });
  notify(ctx, 'info', account);
  decide(state, held, isFresh ? 'fresh' : 'allow', ctx);
}

function endCompaction(state: ColdStart, _event: object, ctx: Context): void {
  if (state.compactsBy === undefined) return;
  state.compactsBy = undefined;
  ctx.emit({ type: 'outbox.release', by });
}

function isStillHeld(held: Held, run: Run): boolean {
  if (held.kind === 'typed') return true;
  if (turnStarters(run).some(isExempt)) return false;
  return held.kind === 'resume' || isUndelivered(run, held.id) || isQueued(run, held.id);
}

/** Confirms whatever would send a large context into a cache that has lapsed. */
export const coldStart: Feature<'coldStart'> = {
  name: 'coldStart',
  initial: {},
  on: {
    'prompt.submitted'(state, { gate, text, origin }, ctx) {
      if (origin !== 'user' || !isAtStake(state, ctx)) return;
      if (state.held?.kind !== 'typed') return hold(state, { kind: 'typed', id: gate, text }, ctx);
      // A second prompt waits behind the first.
      ctx.emit({ type: 'gate.deny', gate, reason: promptPutOff });
      say(ctx, { source: 'user', text, when: 'idle' });
    },
    'gate.closed'(state, { request }, ctx) {
      if (state.held?.kind !== 'typed' || state.held.id !== request.gate) return;
      giveBack(state.held.text, ctx);
      letGo(state, ctx);
    },
    'context.started'(state, event, ctx) {
      endCompaction(state, event, ctx);
      if (event.resumed && isAtStake(state, ctx) && !turnStarters(ctx.run).some(isExempt))
        hold(state, { kind: 'resume' }, ctx);
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic === by && state.held) decide(state, state.held, option, ctx);
      if (item.topic === unsentTopic && option === 'send' && item.quote)
        say(ctx, { source: 'user', text: item.quote.text, when: 'idle' });
    },
    'response.seen'(state) {
      if (state.accepted) state.accepted = undefined;
    },
    'clear.failed': endCompaction,
    'agent.exited': endCompaction,
    'app.restarted': endCompaction,
  },
  settle(state, ctx) {
    const { held } = state;
    const { run } = ctx;
    if (ctx.reached(state.compactsBy)) return endCompaction(state, {}, ctx);
    if (!held) {
      if (run.outbox.waiting.length === 0 || run.outbox.holds.length > 0 || !isIdle(run) || !isAtStake(state, ctx))
        return;
      const waiting = turnStarters(run);
      if (waiting[0] && !waiting.some(isExempt))
        hold(state, { kind: 'message', id: waiting[0].id, text: waiting[0].text }, ctx);
    } else if (!isAtStake(state, ctx) || !isStillHeld(held, run)) letGo(state, ctx);
    else if (ctx.world.away && (held.kind !== 'typed' || ctx.reached(held.since + awayAfter)))
      decideAlone(state, held, ctx);
  },
};

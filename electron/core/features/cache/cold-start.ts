import type { Context, Feature, Run } from '../../engine/types';
import { formatTokens } from '../../format';
import { phrase } from '../../phrase';
import { afterFreshStart, promptCancelled, promptPutOff } from '../../prompts/cache';
import { hold, release } from '../../run/agenda/holds';
import { isUndelivered, say } from '../../run/agenda/outbox';
import { next, passes, turnsWaiting } from '../../run/agenda/rules';
import { hasLapsed } from '../../run/cache/selectors';
import { ask, withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { coldQuestion, coldTopic, unsentMessage, unsentTopic } from './cold-questions';

/** A typed prompt waits at its gate and a message in the outbox; a resume has sent nothing yet. */
type Held = { kind: 'typed' | 'message'; id: string; text: string } | { kind: 'resume' };

interface ColdStart {
  held?: Held;
  /** The user has accepted this rebuild. */
  accepted?: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    coldStart: ColdStart;
  }
}

const willPayAnyway = (run: Run): boolean => turnsWaiting(run).some((message) => passes(message, coldTopic));

function isAtStake(state: ColdStart, { run, settings, now }: Context): boolean {
  if ((run.usage.tokens ?? 0) < (settings['cache.coldResumeTokens'] ?? Infinity) || !hasLapsed(run, now)) return false;
  const isUnderWay = run.turn.current !== undefined || run.outbox.sending !== undefined || isRenewing(run);
  return !state.accepted && !isUnderWay && run.process.phase === 'running';
}

function confirm(state: ColdStart, held: Held, ctx: Context): void {
  state.held = held;
  hold(ctx, coldTopic);
  if (held.kind === 'typed') ctx.emit({ type: 'gate.hold', gate: held.id, by: coldTopic });
  ask(ctx, coldQuestion('text' in held ? held.text : undefined, held.kind === 'typed', ctx));
}

function letGo(state: ColdStart, ctx: Context): void {
  if (state.held?.kind === 'typed') ctx.emit({ type: 'gate.release', gate: state.held.id, by: coldTopic });
  state.held = undefined;
  withdraw(ctx, coldTopic);
  release(ctx, coldTopic);
}

const giveBack = (text: string, ctx: Context): void => ask(ctx, unsentMessage(ctx.newId(), text));

const sendAsPrompt = (text: string, ctx: Context): void =>
  say(ctx, { source: 'user', purpose: 'prompt', text, usersWords: text, when: 'idle' });

function cancel(held: Held, ctx: Context): void {
  if (held.kind === 'resume') return ctx.emit({ type: 'run.stop' });
  if (held.kind === 'typed') ctx.emit({ type: 'gate.deny', gate: held.id, reason: promptCancelled });
  else ctx.emit({ type: 'outbox.cancel', id: held.id });
  giveBack(held.text, ctx);
}

/** The client cannot clear or compact while it waits on a prompt, so the prompt moves to the outbox. */
function putOff(held: Held, option: 'fresh' | 'compact', ctx: Context): void {
  if (held.kind !== 'typed') return;
  ctx.emit({ type: 'gate.deny', gate: held.id, reason: promptPutOff });
  const later = turnsWaiting(ctx.run).filter(({ purpose }) => purpose === 'prompt');
  for (const { id } of later) ctx.emit({ type: 'outbox.retract', id });
  // After a fresh start it goes with the notes, not after all the work that they list.
  if (option === 'fresh')
    say(ctx, {
      source: 'user',
      purpose: 'prompt',
      text: afterFreshStart(held.text),
      usersWords: held.text,
      when: 'soon',
    });
  else sendAsPrompt(held.text, ctx);
  for (const message of later) say(ctx, message);
}

function decide(state: ColdStart, held: Held, option: string, isUnattended: boolean, ctx: Context): void {
  if (option === 'allow') state.accepted = true;
  else if (option === 'fresh') {
    putOff(held, option, ctx);
    renew(ctx, { cause: 'cache', notes: !isUnattended && ctx.run.notes.last ? 'file' : 'reuse', context: 'fresh' });
  } else if (option === 'compact') {
    putOff(held, option, ctx);
    renew(ctx, { cause: 'cache', notes: 'none', context: 'compact' });
  } else cancel(held, ctx);
}

function accountFor(option: string, ctx: Context): void {
  const tokens = formatTokens(ctx.run.usage.tokens);
  const account =
    option === 'fresh'
      ? phrase('The cache lapsed while you were away. The notes were current, so the run started fresh from them.')
      : phrase('The cache lapsed while you were away. With no current notes, {{tokens}} tokens were sent again.', {
          tokens,
        });
  notify(ctx, 'info', account);
}

function isStillHeld(held: Held, run: Run): boolean {
  if (held.kind === 'typed') return true;
  return !willPayAnyway(run) && (held.kind === 'resume' || isUndelivered(run, held.id));
}

/** Confirms whatever would send a large context into a cache that has lapsed. */
export const coldStart: Feature<'coldStart'> = {
  name: 'coldStart',
  initial: {},
  // What they pay for anyway needs no question.
  after: ['autopilot', 'watchers'],
  on: {
    'prompt.submitted'(state, { gate, text, origin }, ctx) {
      if (origin !== 'user' || !isAtStake(state, ctx)) return;
      if (state.held?.kind !== 'typed') return confirm(state, { kind: 'typed', id: gate, text }, ctx);
      // A second prompt waits behind the first.
      ctx.emit({ type: 'gate.deny', gate, reason: promptPutOff });
      sendAsPrompt(text, ctx);
    },
    'gate.closed'(state, { request }, ctx) {
      if (state.held?.kind !== 'typed' || state.held.id !== request.gate) return;
      giveBack(state.held.text, ctx);
      letGo(state, ctx);
    },
    'context.started'(state, { resumed }, ctx) {
      // While the user is away, a resume sends nothing by itself: what follows it is weighed.
      if (resumed && !ctx.world.away && isAtStake(state, ctx) && !willPayAnyway(ctx.run))
        confirm(state, { kind: 'resume' }, ctx);
    },
    'inbox.answered'(state, { item, option, isUnattended = false }, ctx) {
      if (item.topic === unsentTopic && option === 'send' && item.quote) sendAsPrompt(item.quote.text, ctx);
      const { held } = state;
      if (item.topic !== coldTopic || !held) return;
      if (isUnattended && held.kind !== 'resume') accountFor(option, ctx);
      if (!isUnattended || held.kind !== 'resume') decide(state, held, option, isUnattended, ctx);
      letGo(state, ctx);
    },
    'renewal.request'(state, { request }) {
      // Another model has no cache to read, and whoever chose it knew that.
      if (request.notes === 'none' && request.context === 'keep' && request.target) state.accepted = true;
    },
    'response.seen'(state) {
      state.accepted &&= undefined;
    },
  },
  settle(state, ctx) {
    const { run } = ctx;
    if (state.held) {
      if (!isAtStake(state, ctx) || !isStillHeld(state.held, run)) letGo(state, ctx);
      return;
    }
    const { send } = next(run);
    if (send && isAtStake(state, ctx) && !willPayAnyway(run))
      confirm(state, { kind: 'message', id: send.id, text: send.text }, ctx);
  },
};

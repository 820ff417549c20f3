import type { Context, Events, Feature } from '../../engine/types';
import { excerpt, hour, minute, second } from '../../format';
import { phrase } from '../../phrase';
import { dialogTopic } from '../../run/dialogs/feature';
import { withdraw } from '../../run/inbox/feature';
import { isStuck, make, moveOn } from './moves';
import { frozen, stalled, stuckId, waitOf } from './standstill';
import type { Signs, Silence, Watchdog } from './state';

/** A look itself takes time, most of all when a redraw is awaited in vain. */
const longestLook = 3 * second;

const patienceOf = ({ settings }: Context): number => settings['recovery.silentMinutes'] * minute;
const beatOf = (ctx: Context): number => Math.min(Math.max(patienceOf(ctx) / 10, second / 2), minute);

function endSilence(state: Watchdog, _event: object, ctx: Context): void {
  if (state.silence?.showsDialog) ctx.emit({ type: 'input.settled' });
  if (isStuck(ctx)) withdraw(ctx, stuckId);
  state.silence &&= undefined;
}

function addUp(silence: Silence, signs: Signs, ctx: Context): void {
  const elapsed = Math.max(0, Math.min(ctx.now - silence.lookedAt, beatOf(ctx) + longestLook));
  silence.quietMs = signs.hasProgressed || signs.hasUserTyped ? 0 : silence.quietMs + elapsed;
  silence.muteMs = signs.hasDrawn ? 0 : silence.muteMs + elapsed;
  silence.stillMs = signs.screen === 'still' && !signs.hasUserTyped ? silence.stillMs + elapsed : 0;
  silence.lookedAt = ctx.now;
  silence.nextLookAt = ctx.now + beatOf(ctx);
}

function showDialog(silence: Silence, { text }: Signs, ctx: Context): void {
  silence.stillMs = 0;
  if (ctx.run.inbox.items.some(({ id }) => id === dialogTopic)) return;
  silence.showsDialog = true;
  const message = excerpt(text, 400);
  ctx.record({ kind: 'rescue', text: phrase('The terminal waited at a dialog: {{message}}', { message }) });
  ctx.emit({ type: 'input.needed', message });
}

function judge(state: Watchdog, signs: Events['signs.seen'], ctx: Context): void {
  const { silence } = state;
  const [wait, patience] = [waitOf(ctx.run), patienceOf(ctx)];
  if (!wait || silence?.lookedAt !== signs.since) return;
  const wasFrozen = silence.muteMs >= patience;
  addUp(silence, signs, ctx);

  const isAtPrompt = signs.screen === 'prompt' || signs.screen === 'draft';
  if (silence.showsDialog && isAtPrompt) return endSilence(state, signs, ctx);
  if (isStuck(ctx)) {
    const hasRevived = wasFrozen ? signs.hasDrawn : signs.hasProgressed;
    return hasRevived ? endSilence(state, signs, ctx) : undefined;
  }
  // A frozen client also stands at one screen and makes no progress, so that is ruled out first.
  if (signs.asksForRedraw && !signs.hasDrawn)
    return silence.muteMs >= patience ? moveOn(state, frozen(wait, silence), ctx) : undefined;
  if (silence.stillMs >= patience && wait !== 'start') return showDialog(silence, signs, ctx);
  if (ctx.run.inbox.items.some(({ id }) => id === dialogTopic) || signs.screen === 'still') return;
  const standstill = stalled(wait, silence, signs, ctx.run, patience);
  if (standstill) moveOn(state, standstill, ctx);
}

/** Sees to it that a run which says that it works does work. It never types. */
export const watchdog: Feature<'watchdog'> = {
  name: 'watchdog',
  initial: { moves: [] },
  on: {
    'signs.seen': judge,
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.id !== stuckId) return;
      state.silence = undefined;
      if (option === 'restart') make('restart', 0, ctx);
    },
    'background.finished'(state, event, ctx) {
      // That wait did end, so the wake-ups were not in vain.
      if (event.ok) state.moves = state.moves.filter(({ move }) => move !== 'wake');
      endSilence(state, event, ctx);
    },
    'context.started': endSilence,
    'turn.started': endSilence,
    'turn.ended': endSilence,
    'response.seen': endSilence,
    'tool.requested': endSilence,
    'tool.finished': endSilence,
    'gate.closed': endSilence,
    'subagent.stopped': endSilence,
    'agent.exited': endSilence,
    'app.restarted': endSilence,
  },
  settle(state, ctx) {
    if (!waitOf(ctx.run)) return endSilence(state, {}, ctx);
    const { now } = ctx;
    // A clock that was set back must not put off the next look.
    if (!state.silence || state.silence.lookedAt > now)
      state.silence = { lookedAt: now, nextLookAt: now + beatOf(ctx), quietMs: 0, muteMs: 0, stillMs: 0 };
    const { silence } = state;
    if (!ctx.reached(silence.nextLookAt)) return;
    // The answer sets the real time; this one only covers a look that fails.
    silence.nextLookAt = now + hour;
    ctx.effect({ type: 'signs.look', since: silence.lookedAt, asksForRedraw: silence.muteMs >= patienceOf(ctx) / 2 });
  },
};

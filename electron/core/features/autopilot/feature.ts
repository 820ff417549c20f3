import type { Context, Feature } from '../../engine/types';
import { minute } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { compactionHeld } from '../../prompts/handoff';
import { holdsOn } from '../../run/agenda/rules';
import { type Question, withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { proceed, question, questionId } from '../../run/renewal/questions';
import { isClearing, isRenewing, renew, requireNotClearing } from '../../run/renewal/selectors';
import { isIdle } from '../../run/turn/selectors';
import { currentContext } from '../../run/usage/selectors';
import { highestThreshold } from '../../run/usage/threshold';
import { type Autopilot, commands } from './state';
import { thresholdTokens } from './threshold';

/** How much further the context may grow after Later, as a share of the window. */
const snoozeShare = 0.1;
/** This close to a full window, a compaction is better than a request that fails. */
const lastResortMargin = 5000;
const frequencyWindow = 30 * minute;

const tooOften = (n: number): Question => ({
  unattended: 'too-often',
  ...question(
    phrase('Handing off too often'),
    phrase('This is handoff {{n}} within 30 minutes. The threshold may be too low for this work.', { n }),
    proceed,
    { id: 'pause', label: phrase('Pause Autopilot') },
  ),
});

const recentHandoffs = ({ recent }: Autopilot, now: number): number[] =>
  recent.filter((at) => at > now - frequencyWindow);

function handOff(state: Autopilot, ctx: Context): void {
  const count = recentHandoffs(state, ctx.now).length;
  const confirmation = count >= ctx.settings['autopilot.maxPerHalfHour'] ? tooOften(count + 1) : undefined;
  renew(ctx, { cause: 'threshold', notes: 'write', context: 'fresh', confirmation, isWorkLeft: state.outlastsNotes });
}

function callOff(ctx: Context): void {
  requireNotClearing(ctx.run);
  ctx.emit({ type: 'renewal.callOff', carriesOn: true });
}

function snooze(state: Autopilot, ctx: Context): void {
  const { tokens = 0, window = 0 } = ctx.run.usage;
  state.snoozedTo = Math.max(tokens, thresholdTokens(ctx.run, ctx.settings) ?? 0) + window * snoozeShare;
  state.resting = ctx.run.turn.current === undefined;
}

function isDue(state: Autopilot, { run, settings }: Context): boolean {
  const { tokens } = run.usage;
  if (state.resting || isRenewing(run) || tokens === undefined || run.process.phase !== 'running') return false;
  // While the run is parked or over a limit, an idle agent is left alone.
  if (isIdle(run) && holdsOn(run).length > 0) return false;
  return tokens >= (thresholdTokens(run, settings) ?? Infinity);
}

/**
 * The client also compacts to rescue a request that was refused, while it is idle, and ahead of time. None of those finds
 * the context nearly full in mid-turn; and if it asks twice with no response between, the notes could not be had either.
 */
function canHandOffInstead(state: Autopilot, { run, settings }: Context): boolean {
  const { tokens, window } = run.usage;
  if (tokens === undefined || window === undefined || !run.turn.current || state.isHoldingCompaction) return false;
  const isOn = isRenewing(run)
    ? !run.inbox.items.some(({ id }) => id === questionId)
    : thresholdTokens(run, settings) !== undefined;
  return isOn && tokens >= highestThreshold(window) && tokens <= window - lastResortMargin;
}

function stopHoldingCompaction(state: Autopilot): void {
  state.isHoldingCompaction &&= undefined;
}

/** Decides when to hand off. How is the renewal's business. */
export const autopilot: Feature<'autopilot'> = {
  name: 'autopilot',
  initial: { recent: [], paused: false },
  commands,
  on: {
    'handoff.now'(_state, _command, ctx) {
      if (ctx.run.process.phase !== 'running')
        throw new Refusal(phrase('The agent is not running, so it cannot write notes.'));
      if (!currentContext(ctx.run)?.prompted) throw new Refusal(phrase('There is nothing to hand off yet.'));
      renew(ctx, { cause: 'user', notes: 'write', context: 'fresh' });
    },
    'handoff.fromNotes'(_state, _command, ctx) {
      if (isRenewing(ctx.run)) throw new Refusal(phrase('A handoff is already under way.'));
      if (!ctx.run.notes.last) throw new Refusal(phrase('This run has no notes yet.'));
      renew(ctx, { cause: 'user', notes: 'file', context: 'fresh' });
    },
    'handoff.later'(state, _command, ctx) {
      callOff(ctx);
      snooze(state, ctx);
    },
    'handoff.callOff'(state, _command, ctx) {
      callOff(ctx);
      state.calledOff = true;
    },
    'autopilot.pause'(state, { paused }, ctx) {
      if (paused) callOff(ctx);
      state.paused = paused;
      state.calledOff = undefined;
      state.recent = [];
    },
    'handoff.suggested'(_state, { cause }, ctx) {
      if (thresholdTokens(ctx.run, ctx.settings) !== undefined) renew(ctx, { cause, notes: 'write', context: 'fresh' });
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic !== questionId) return;
      if (option === 'call-off') state.calledOff = true;
      else if (option === 'pause') ctx.emit({ type: 'autopilot.pause', paused: true });
      else if (option === 'continue') state.recent = [];
    },
    'renewal.started'(state) {
      state.resting &&= undefined;
    },
    'renewal.ended'(state, { cause, outcome }, { now }) {
      if (outcome === 'done' || outcome === 'needs-user') state.resting = true;
      if (outcome === 'continued' && cause === 'threshold') state.recent = [...recentHandoffs(state, now), now];
    },
    'turn.started'(state, { origin }, ctx) {
      if (!state.resting || origin === 'background') return;
      state.resting = undefined;
      withdraw(ctx, questionId);
    },
    'turn.ended'(state, { how }, ctx) {
      if (how !== 'interrupted' || !isRenewing(ctx.run) || isClearing(ctx.run)) return;
      ctx.emit({ type: 'renewal.callOff', carriesOn: false });
      snooze(state, ctx);
      notify(ctx, 'info', phrase('The handoff was put off because you interrupted.'));
    },
    'turn.reopened'(state, _event, ctx) {
      if (!state.resting) return;
      state.resting = undefined;
      state.outlastsNotes = true;
      withdraw(ctx, questionId);
    },
    'compaction.requested'(state, { gate, automatic }, ctx) {
      if (!automatic || !canHandOffInstead(state, ctx)) return;
      state.isHoldingCompaction = true;
      ctx.emit({ type: 'gate.deny', gate, reason: compactionHeld });
      if (!isRenewing(ctx.run)) handOff(state, ctx);
    },
    'response.seen': stopHoldingCompaction,
    'tool.requested': stopHoldingCompaction,
    'context.changed'(state) {
      state.calledOff = undefined;
      state.snoozedTo = undefined;
      state.outlastsNotes = undefined;
      stopHoldingCompaction(state);
      state.resting = undefined;
    },
  },
  settle(state, ctx) {
    if (isDue(state, ctx)) handOff(state, ctx);
  },
};

import type { Context, Feature } from '../../engine/types';
import { type Phrase, phrase, Refusal } from '../../phrase';
import { compactionHeld, handoffCalledOff, remindOfNotes } from '../../prompts/handoff';
import { withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { isUndelivered, say } from '../../run/outbox/feature';
import { isIdle } from '../../run/turn/selectors';
import { currentContext } from '../../run/usage/selectors';
import { notCleared, questionId } from './questions';
import { type Autopilot, commands, type Handoff } from './state';
import * as steps from './steps';
import { leaveStuckHandoff } from './stuck-handoff';
import { thresholdTokens } from './threshold';

/** How much further the context may grow after Later, as a share of the window. */
const snoozeShare = 0.1;
/** This close to a full window, a compaction is better than a request that fails. */
const lastResortMargin = 5000;

const activities: Record<Handoff['step'], Phrase> = {
  preparing: phrase('Writing the notes'),
  writing: phrase('Writing the notes'),
  reading: phrase('Checking the notes'),
  waiting: phrase('Waiting for background work'),
  asking: phrase('Waiting for you'),
  ready: phrase('Starting a fresh context'),
  clearing: phrase('Starting a fresh context'),
};

function callOff(state: Autopilot, ctx: Context, { tellAgent = true } = {}): void {
  const { handoff } = state;
  if (!handoff) return;
  if (handoff.step === 'clearing' && handoff.clearSent && ctx.run.process.phase === 'running') {
    throw new Refusal(phrase('The context is already being cleared.'));
  }
  const wasAsked = handoff.step !== 'preparing' && !handoff.asItIs && !isUndelivered(ctx.run, steps.requestId);
  steps.finish(state, 'called-off', ctx);
  if (wasAsked) say(ctx, { source: 'handoff', text: handoffCalledOff, when: tellAgent ? 'soon' : 'along' });
}

function snooze(state: Autopilot, ctx: Context): void {
  const { tokens = 0, window = 0 } = ctx.run.usage;
  state.snoozedTo = Math.max(tokens, thresholdTokens(ctx.run, ctx.settings) ?? 0) + window * snoozeShare;
  state.resting = ctx.run.turn.current === undefined;
}

function answer(state: Autopilot, handoff: Handoff, option: string, ctx: Context): void {
  if (option === 'retry') return steps.askAgent(handoff, remindOfNotes(handoff.path), ctx);
  if (option === 'call-off') return ctx.emit({ type: 'handoff.callOff' });
  if (option === 'pause') return ctx.emit({ type: 'autopilot.pause', paused: true });
  if (option === 'restart') handoff.next ??= ctx.run.process.target;
  Object.assign(handoff, { approved: true, step: handoff.notes === undefined ? 'ready' : 'waiting' });
  state.recent = [];
}

function isDue(state: Autopilot, ctx: Context): boolean {
  const { tokens } = ctx.run.usage;
  if (state.resting || tokens === undefined || ctx.run.process.phase !== 'running') return false;
  // While the run is parked or over a limit, an idle agent is left alone.
  if (isIdle(ctx.run) && ctx.run.outbox.holds.length > 0) return false;
  return tokens >= (thresholdTokens(ctx.run, ctx.settings) ?? Infinity);
}

export const autopilot: Feature<'autopilot'> = {
  name: 'autopilot',
  initial: { completed: 0, recent: [], paused: false },
  commands,
  on: {
    'handoff.now'(state, _command, ctx) {
      if (ctx.run.process.phase !== 'running')
        throw new Refusal(phrase('The agent is not running, so it cannot write notes.'));
      if (!currentContext(ctx.run)?.prompted) throw new Refusal(phrase('There is nothing to hand off yet.'));
      if (!state.handoff) return steps.begin(state, 'user', {}, ctx);
      Object.assign(state.handoff, { notesOnly: false, approved: true });
      if (state.handoff.step === 'waiting') state.handoff.deadline = ctx.now;
      if (state.handoff.step !== 'asking') return;
      withdraw(ctx, questionId);
      answer(state, state.handoff, state.handoff.notes === undefined ? 'retry' : 'continue', ctx);
    },
    'handoff.fromNotes'(state, _command, ctx) {
      if (state.handoff) throw new Refusal(phrase('A handoff is already under way.'));
      if (!ctx.run.notes.last) throw new Refusal(phrase('This run has no notes yet.'));
      steps.begin(state, 'user', { asItIs: true }, ctx);
    },
    'handoff.start'(state, wishes, ctx) {
      if (!state.handoff) return steps.begin(state, 'feature', wishes, ctx);
      state.handoff.next = wishes.next ?? state.handoff.next;
      state.handoff.notesOnly &&= wishes.notesOnly;
    },
    'handoff.stopAtNotes'({ handoff }) {
      if (handoff && handoff.notes === undefined) handoff.notesOnly = true;
    },
    'handoff.later'(state, _command, ctx) {
      callOff(state, ctx);
      snooze(state, ctx);
    },
    'handoff.callOff'(state, _command, ctx) {
      callOff(state, ctx);
      state.calledOff = true;
    },
    'autopilot.pause'(state, { paused }, ctx) {
      if (paused) callOff(state, ctx);
      Object.assign(state, { paused, calledOff: undefined, recent: [] });
    },
    'autopilot.impose'(state, { threshold }) {
      state.imposed = threshold;
    },
    'handoff.route'(state, { next }) {
      if (state.handoff) state.handoff.next ??= next;
    },
    'clear.failed'({ handoff }) {
      if (handoff?.step === 'clearing') Object.assign(handoff, { step: 'ready', clearSent: false });
    },
    'notes.read'(state, { file }, ctx) {
      const { handoff } = state;
      if (handoff?.step === 'preparing' || handoff?.step === 'reading') steps.judgeNotes(state, handoff, file, ctx);
    },
    'turn.started'(state, { origin }, ctx) {
      if (state.resting && origin !== 'background') {
        state.resting = undefined;
        withdraw(ctx, questionId);
      }
      const { handoff } = state;
      if (handoff?.notes === undefined || handoff.step === 'writing' || handoff.clearSent) return;
      Object.assign(handoff, { outdated: true, step: 'waiting' });
      withdraw(ctx, questionId);
    },
    'turn.ended'(state, { how }, ctx) {
      const { handoff } = state;
      if (how === 'interrupted' && handoff && !handoff.clearSent) {
        callOff(state, ctx, { tellAgent: false });
        snooze(state, ctx);
        return notify(ctx, 'info', phrase('The handoff was put off because you interrupted.'));
      }
      if (how !== 'done' || !handoff || isUndelivered(ctx.run, steps.requestId)) return;
      const stuckOnNotes = handoff.step === 'asking' && handoff.notes === undefined;
      if (stuckOnNotes) withdraw(ctx, questionId);
      if (stuckOnNotes || handoff.step === 'writing') steps.readNotes(handoff, ctx);
    },
    'compaction.requested'(state, { gate, automatic }, ctx) {
      const { tokens = 0, window = Infinity } = ctx.run.usage;
      const active = state.handoff !== undefined || thresholdTokens(ctx.run, ctx.settings) !== undefined;
      if (!automatic || !active || state.handoff?.step === 'asking' || tokens > window - lastResortMargin) return;
      ctx.emit({ type: 'gate.deny', gate, reason: compactionHeld });
      if (!state.handoff) steps.begin(state, 'threshold', {}, ctx);
    },
    'launch.requested'({ handoff }, { gate }, ctx) {
      if (handoff?.step !== 'clearing') return;
      Object.assign(handoff, { clearSent: true, deadline: undefined });
      ctx.emit({ type: 'gate.amend', gate, ...handoff.next, fresh: true });
    },
    'context.resumed'({ handoff }, _event, ctx) {
      if (!handoff) return;
      // The exit took the turn with it, so the agent gets its reminder again.
      handoff.reminded = false;
      if (handoff.step === 'preparing') ctx.effect({ type: 'notes.read', path: handoff.path });
      else if (/writing|reading/.test(handoff.step) && !isUndelivered(ctx.run, steps.requestId))
        steps.readNotes(handoff, ctx);
    },
    'context.changed'(state, { source }, ctx) {
      const { handoff } = state;
      state.calledOff = state.snoozedTo = state.resting = undefined;
      if (!handoff) return;
      if (source !== 'resume' && (handoff.notes !== undefined || handoff.step === 'clearing')) {
        steps.continueInFreshContext(state, handoff, ctx);
      } else {
        steps.finish(state, 'called-off', ctx);
        notify(ctx, 'info', phrase('The handoff was called off because the context changed.'));
      }
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic !== questionId) return;
      if (option === 'from-notes') steps.begin(state, 'user', { asItIs: true }, ctx);
      else if (state.handoff) answer(state, state.handoff, option, ctx);
    },
  },
  settle(state, ctx) {
    const { handoff } = state;
    if (!handoff) return isDue(state, ctx) ? steps.begin(state, 'threshold', {}, ctx) : undefined;
    leaveStuckHandoff(ctx);
    const running = ctx.run.process.phase === 'running';
    if (!running && !handoff.asItIs) return;
    if (handoff.step === 'waiting') steps.awaitBackground(state, handoff, ctx);
    else if (handoff.step === 'ready') steps.announceClearing(handoff, ctx);
    else if (handoff.step === 'clearing' && !handoff.clearSent) steps.clear(handoff, ctx);
    else if (handoff.step === 'clearing' && running && ctx.reached(handoff.deadline))
      steps.askUser(handoff, notCleared, ctx);
  },
  status: ({ autopilot: { handoff } }) => handoff && { state: 'handoff', activity: activities[handoff.step] },
};

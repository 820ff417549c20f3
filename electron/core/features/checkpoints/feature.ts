import type { Context, Feature } from '../../engine/types';
import { minute, second } from '../../format';
import { phrase } from '../../phrase';
import type { ClassifiedCall } from '../../run/agent/events';
import { notify } from '../../run/notices/feature';
import { isRenewing } from '../../run/renewal/selectors';
import { folderOf } from '../../run/workspace/feature';
import type { CheckpointReason } from '../../run/workspace/types';

interface Checkpoints {
  /** The folder of the last one asked for. None before the first prompt. */
  folder?: string;
  /** Asked for and not answered, in order. The first is being taken. */
  pending: CheckpointReason[];
  /** The first has not been begun, and waits until then. */
  putOffUntil?: number;
  /** Gates that wait until so many more of the pending ones are done, or until a time. */
  waiting: { gate: string; captures: number; until: number }[];
  /** A call that may write has run since the last one was asked for. */
  touched: boolean;
  milestonesDone: number;
  failures: number;
  retryAt?: number;
}

declare module '../../engine/types' {
  interface Slices {
    checkpoints: Checkpoints;
  }
  interface Events {
    /** Follows each `checkpoint.take`, whatever came of it. */
    'checkpoint.settled': object;
  }
  interface Effects {
    /** Reads the folder ahead of time, so that the first checkpoint is quick. */
    'checkpoint.prepare': object;
    'checkpoint.take': { reason: CheckpointReason };
  }
}

const by = 'checkpoints';
/** Past this the model may start to read; what it would write still waits. */
const promptWaitsFor = 3 * second;
const callWaitsFor = 2 * minute;
/** A handoff needs the cores more. Nothing is lost meanwhile, since whatever may write waits for the capture. */
const yieldsToRenewalFor = second / 2;
const firstRetryAfter = 15 * second;
const longestRetryAfter = 30 * minute;

function request(state: Checkpoints, reason: CheckpointReason, ctx: Context): void {
  const isBackingOff = state.retryAt !== undefined && ctx.now < state.retryAt;
  if (!ctx.settings['checkpoints.enabled'] || isBackingOff) return;
  state.folder = folderOf(ctx.run);
  state.touched = false;
  if (state.pending.includes(reason, 1)) return;
  state.pending.push(reason);
  if (state.pending.length === 1) state.putOffUntil = ctx.now + (isRenewing(ctx.run) ? yieldsToRenewalFor : 0);
}

function beginWhenDue(state: Checkpoints, ctx: Context): void {
  const [reason] = state.pending;
  if (!reason || state.putOffUntil === undefined) return;
  if (state.waiting.length === 0 && !ctx.reached(state.putOffUntil)) return;
  state.putOffUntil = undefined;
  ctx.effect({ type: 'checkpoint.take', reason });
}

function holdForPending(state: Checkpoints, gate: string, longest: number, ctx: Context): void {
  if (state.pending.length === 0) return;
  state.waiting.push({ gate, captures: state.pending.length, until: ctx.now + longest });
  ctx.emit({ type: 'gate.hold', gate, by });
}

/** A subagent's own calls are seen one by one. */
function isReadOnly({ action, classification }: ClassifiedCall): boolean {
  if (action.kind === 'mcp') return action.server === 'sentinel';
  return action.kind === 'shell' ? classification.readOnly : action.kind !== 'edit';
}

/** Says when a checkpoint is taken, and keeps what may write from running into one. */
export const checkpoints: Feature<'checkpoints'> = {
  name: 'checkpoints',
  initial: { pending: [], waiting: [], touched: false, milestonesDone: 0, failures: 0 },
  on: {
    'context.started'(state, _event, ctx) {
      if (state.folder === undefined && ctx.settings['checkpoints.enabled']) ctx.effect({ type: 'checkpoint.prepare' });
    },
    'prompt.submitted'(state, { gate }, ctx) {
      const isFirst = state.folder === undefined;
      request(state, isFirst ? 'start' : 'prompt', ctx);
      if (isFirst) holdForPending(state, gate, promptWaitsFor, ctx);
    },
    'tool.requested'(state, { gate, call }, ctx) {
      if (isReadOnly(call)) return;
      if (state.folder !== folderOf(ctx.run)) request(state, 'start', ctx);
      holdForPending(state, gate, callWaitsFor, ctx);
    },
    'tool.finished'(state, { call }) {
      if (!isReadOnly(call)) state.touched = true;
    },
    'tools.settled'(state, _event, ctx) {
      if (state.touched || ctx.run.turn.background.length > 0) request(state, 'tools', ctx);
    },
    'turn.ended': (state, _event, ctx) => request(state, 'turn', ctx),
    'renewal.clearing': (state, _event, ctx) => request(state, 'handoff', ctx),
    'checkpoint.taken'(state) {
      state.failures = 0;
      state.retryAt = undefined;
    },
    'checkpoint.failed'(state, { cause }, ctx) {
      if (state.failures === 0)
        notify(
          ctx,
          'warning',
          phrase('No checkpoint was taken, so new changes cannot be undone. {{cause}}', { cause }),
        );
      state.retryAt = ctx.now + Math.min(firstRetryAfter * 2 ** state.failures, longestRetryAfter);
      state.failures += 1;
    },
    'checkpoint.settled'(state, _event, ctx) {
      state.pending = state.failures > 0 ? [] : state.pending.slice(1);
      for (const waiter of state.waiting) waiter.captures = Math.min(waiter.captures - 1, state.pending.length);
      state.putOffUntil = state.pending.length > 0 ? ctx.now : undefined;
    },
    'app.restarted'(state) {
      state.pending = [];
      state.waiting = [];
      state.retryAt = undefined;
    },
  },
  settle(state, ctx) {
    const done = ctx.run.milestones.steps.filter(({ status }) => status === 'done').length;
    if (done > state.milestonesDone && state.folder !== undefined) request(state, 'milestone', ctx);
    state.milestonesDone = done;
    beginWhenDue(state, ctx);

    const free = state.waiting.find(
      ({ gate, captures, until }) => !ctx.run.gates[gate] || captures === 0 || ctx.reached(until),
    );
    if (!free) return;
    state.waiting = state.waiting.filter(({ gate }) => gate !== free.gate);
    ctx.emit({ type: 'gate.release', gate: free.gate, by });
    if (free.captures > 0 && ctx.run.gates[free.gate]?.request.type === 'tool.requested')
      notify(ctx, 'warning', phrase('A checkpoint took over two minutes, so the agent went on without it.'));
  },
};

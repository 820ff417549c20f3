import { z } from 'zod';
import type { Context, Feature, InputsOf, Run } from '../../engine/types';
import { excerpt, minute } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { hold, release } from '../../run/agenda/holds';
import { isUndelivered } from '../../run/agenda/outbox';
import { isHeld } from '../../run/agenda/rules';
import { withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { currentCheck, gaveUpTopic } from '../../run/outcome/selectors';
import { isRenewing } from '../../run/renewal/selectors';
import { finiteBackground, isIdle } from '../../run/turn/selectors';
import { askAboutGivingUp, failureMessageId, followAnswer, followCard, handleFailure, hasCard } from './send-back';
import type { Attempt, Finding, Verify } from './state';

const commands = { 'verify.now': { input: z.object({}) } };

declare module '../../engine/types' {
  interface RunCommands extends InputsOf<typeof commands> {}
}

/** Background work that takes longer may well be a server that was not recognised as one. */
const backgroundPatience = 30 * minute;

/** The agent has really stopped: no handoff is under way, and nothing that it waits for still changes files. */
function isAtRest({ isAskedFor, since }: Attempt, ctx: Context): boolean {
  const { run } = ctx;
  if (isAskedFor) return true;
  if (!isIdle(run) || isRenewing(run) || run.outbox.sending) return false;
  if (run.outbox.waiting.some(({ purpose }) => purpose === 'continuation')) return false;
  return finiteBackground(run).length === 0 || ctx.reached(since + backgroundPatience);
}

function isNeeded(state: Verify, run: Run): boolean {
  const current = currentCheck(run);
  if (current) return !current.passed && state.mayBeMended;
  return run.outcome.check !== undefined || run.outcome.hasUnseenChanges || run.workspace.changedFiles > 0;
}

function keepHold({ attempt }: Verify, ctx: Context): void {
  const hasWork = attempt !== undefined && (ctx.run.outcome.command !== undefined || attempt.holders.length > 0);
  const isWanted = hasWork && (attempt.phase !== 'due' || isAtRest(attempt, ctx));
  if (isWanted !== isHeld(ctx.run, 'check')) (isWanted ? hold : release)(ctx, 'check');
}

function end(state: Verify, ctx: Context): void {
  if (!state.attempt) return;
  const { id, phase } = state.attempt;
  if (phase === 'running') ctx.effect({ type: 'verify.cancel', id });
  if (phase === 'running' || phase === 'queued') ctx.emit({ type: 'slot.release', jobId: id });
  state.attempt = undefined;
}

function begin(state: Verify, isAskedFor: boolean, ctx: Context): void {
  end(state, ctx);
  state.attempt = { id: `check-${ctx.now}`, phase: 'due', since: ctx.now, holders: [], isAskedFor };
  ctx.emit({ type: 'verify.due' });
  // Ahead of `settle`, where other features would take the run for idle.
  keepHold(state, ctx);
}

function conclude(state: Verify, { id, finding }: { id: string; finding: Finding }, ctx: Context): void {
  if (state.attempt?.id !== id) return;
  ctx.emit({ type: 'slot.release', jobId: id });
  state.attempt = undefined;
  if ('obstacle' in finding) {
    ctx.emit({ type: 'outcome.obstructed', obstacle: finding.obstacle });
    return notify(ctx, 'warning', phrase('The check did not run. {{obstacle}}', { obstacle: finding.obstacle }));
  }
  const { check, flags } = finding;
  state.mayBeMended = false;
  state.flaggedTree = check.tree;
  ctx.emit({ type: 'outcome.flagged', flags });
  ctx.emit({ type: 'outcome.checked', check });
  if (check.passed) state.sentBack = 0;
  else handleFailure(state, check, ctx);
}

function proceed(state: Verify, ctx: Context): void {
  const { attempt } = state;
  if (attempt?.phase !== 'due' || attempt.holders.length > 0) return;
  if (ctx.run.outcome.command === undefined) return end(state, ctx);
  if (!isAtRest(attempt, ctx)) return;
  attempt.phase = 'capturing';
  ctx.effect({ type: 'verify.capture', id: attempt.id });
}

/** Wherever the user may look at the work: at rest, and before an approval in mid-turn. */
function keepFlags(state: Verify, ctx: Context): void {
  const { turn, inbox, workspace } = ctx.run;
  const isInView = !turn.current || inbox.items.length > 0;
  if (!isInView || state.attempt || state.flaggedTree === workspace.workTree) return;
  state.flaggedTree = workspace.workTree;
  ctx.effect({ type: 'flags.find' });
}

/** Runs the project's check when the agent stops, and keeps further work waiting until the result is in. */
export const verify: Feature<'verify'> = {
  name: 'verify',
  initial: { sentBack: 0, mayBeMended: false },
  commands,
  on: {
    'turn.ended'(state, { how }, ctx) {
      if (how === 'done') begin(state, false, ctx);
    },
    'verify.now'(state, _command, ctx) {
      if (ctx.run.outcome.command === undefined) throw new Refusal(phrase('This project has no check yet.'));
      if (ctx.run.turn.current) throw new Refusal(phrase('The agent is at work. The check runs when it stops.'));
      if (!state.attempt || state.attempt.phase === 'due') begin(state, true, ctx);
    },
    'verify.hold'(state, { by }, ctx) {
      if (state.attempt?.phase === 'due') state.attempt.holders.push(by);
      keepHold(state, ctx);
    },
    'verify.release'({ attempt }, { by }) {
      if (attempt) attempt.holders = attempt.holders.filter((holder) => holder !== by);
    },
    'verify.captured'(state, { id }, ctx) {
      const { attempt } = state;
      const { command } = ctx.run.outcome;
      if (attempt?.id !== id || attempt.phase !== 'capturing') return;
      if (!command || !(attempt.isAskedFor || isNeeded(state, ctx.run))) return end(state, ctx);
      attempt.phase = 'queued';
      ctx.emit({ type: 'slot.request', jobId: id, summary: excerpt(command, 200) });
    },
    'slot.opened'(state, { jobId }, ctx) {
      const { command } = ctx.run.outcome;
      if (state.attempt?.id !== jobId) return;
      if (!command) return end(state, ctx);
      state.attempt.phase = 'running';
      ctx.effect({ type: 'verify.run', id: jobId, command });
    },
    'slot.refused': (state, { jobId }, ctx) =>
      conclude(state, { id: jobId, finding: { obstacle: phrase('The load stayed too high.') } }, ctx),
    'verify.finished': conclude,
    'job.stopped'(state, { jobId }, ctx) {
      if (state.attempt?.id !== jobId) return;
      end(state, ctx);
      const job = excerpt(ctx.run.outcome.command ?? '');
      ctx.emit({ type: 'outcome.obstructed', obstacle: phrase('You stopped {{job}}', { job }) });
    },
    'turn.started'(state, { origin }, ctx) {
      end(state, ctx);
      if (isUndelivered(ctx.run, failureMessageId)) ctx.emit({ type: 'outbox.retract', id: failureMessageId });
      if (origin !== 'user') return;
      state.sentBack = 0;
      if (hasCard(ctx.run, gaveUpTopic)) withdraw(ctx, gaveUpTopic);
    },
    'turn.reopened': (state, _event, ctx) => end(state, ctx),
    'message.delivered'(state, { message }) {
      if (['work', 'rushed', 'prompt', 'wake-up'].includes(message.purpose)) state.sentBack = 0;
    },
    'tool.finished'(state, { call }) {
      if (call.action.kind === 'shell' || call.action.kind === 'edit') state.mayBeMended = true;
    },
    'agent.gaveUp': askAboutGivingUp,
    'inbox.answered': followAnswer,
    'app.restarted'(state, _event, ctx) {
      if (state.attempt) begin(state, false, ctx);
    },
  },
  settle(state, ctx) {
    proceed(state, ctx);
    keepHold(state, ctx);
    keepFlags(state, ctx);
    followCard(state, ctx);
  },
  status(run) {
    if (!isHeld(run, 'check')) return undefined;
    const command = excerpt(run.outcome.command ?? '', 60);
    const isQueued = run.verify.attempt?.phase === 'queued';
    return isQueued ? undefined : { state: 'working', activity: phrase('Checking: {{command}}', { command }) };
  },
};

import type { Context, Events } from '../../engine/types';
import { minute } from '../../format';
import { phrase } from '../../phrase';
import { continueFromNotes, refreshNotes, remindOfNotes, requestNotes } from '../../prompts/handoff';
import { ask, type Question, withdraw } from '../../run/inbox/feature';
import { type NotesFile, statusOf } from '../../run/notes/status';
import { notify } from '../../run/notices/feature';
import { say } from '../../run/outbox/feature';
import { finiteBackground, isIdle } from '../../run/turn/selectors';
import * as questions from './questions';
import type { Autopilot, Handoff, HandoffCause } from './state';

export const requestId = 'handoff-request';
export const continuationId = 'handoff-continuation';
const source = 'handoff';
const frequencyWindow = 30 * minute;
const clearsWithin = minute;
/** A compaction is a model request over the whole context. */
const compactsWithin = 10 * minute;

function moveTo(handoff: Handoff, step: Handoff['step'], ctx: Context): void {
  handoff.step = step;
  ctx.persist();
}

export function begin(state: Autopilot, cause: HandoffCause, wishes: Events['handoff.start'], ctx: Context): void {
  const root = ctx.run.process.root ?? ctx.run.project;
  const path = `${root}/${ctx.settings['autopilot.notesFile']}`;
  const { notesOnly, asItIs, next } = wishes;
  const { tokens } = ctx.run.usage;
  state.handoff = { step: 'preparing', cause, startedAt: ctx.now, path, tokens, notesOnly, asItIs, next };
  state.resting = undefined;
  withdraw(ctx, questions.questionId);
  ctx.emit({ type: 'outbox.hold', by: source });
  // Open gates wait for the file to be read, so that the request can ride on one of them.
  for (const gate of Object.keys(ctx.run.gates)) ctx.emit({ type: 'gate.hold', gate, by: source });
  ctx.persist();
  ctx.effect({ type: 'notes.read', path });
  if (!asItIs)
    notify(
      ctx,
      'handoff',
      notesOnly ? phrase('Asking for the notes.') : phrase('Handoff started: asking for the notes.'),
    );
}

export function finish(state: Autopilot, outcome: Events['handoff.ended']['outcome'], ctx: Context): void {
  state.handoff = undefined;
  withdraw(ctx, questions.questionId);
  ctx.emit({ type: 'outbox.retract', id: requestId });
  ctx.emit({ type: 'outbox.release', by: source });
  ctx.emit({ type: 'handoff.ended', outcome });
  ctx.persist();
}

export function askAgent(handoff: Handoff, text: string, ctx: Context): void {
  moveTo(handoff, 'writing', ctx);
  say(ctx, { id: requestId, source, text, when: 'soon', urgent: true, first: true });
}

export function askUser(handoff: Handoff, question: Question, ctx: Context): void {
  moveTo(handoff, 'asking', ctx);
  ask(ctx, question);
}

export function readNotes(handoff: Handoff, ctx: Context): void {
  moveTo(handoff, 'reading', ctx);
  ctx.effect({ type: 'notes.read', path: handoff.path });
}

export function judgeNotes(state: Autopilot, handoff: Handoff, file: NotesFile | undefined, ctx: Context): void {
  for (const gate of Object.keys(ctx.run.gates)) ctx.emit({ type: 'gate.release', gate, by: source });
  const hasText = file !== undefined && file.text.trim() !== '';
  if (handoff.step === 'preparing' && !(handoff.asItIs && hasText)) {
    Object.assign(handoff, { staleStamp: file?.stamp, asItIs: false });
    return askAgent(handoff, requestNotes(handoff.path), ctx);
  }
  if (hasText && file.stamp !== handoff.staleStamp) return accept(state, handoff, file.text, ctx);
  if (handoff.reminded) return askUser(handoff, questions.noNotes(handoff.path), ctx);
  handoff.reminded = true;
  askAgent(handoff, remindOfNotes(handoff.path), ctx);
}

function accept(state: Autopilot, handoff: Handoff, notes: string, ctx: Context): void {
  const status = statusOf(notes);
  if (notes !== handoff.notes) ctx.record({ kind: 'notes', text: notes, status });
  Object.assign(handoff, { notes, outdated: false });
  if (!handoff.asItIs) ctx.emit({ type: 'notes.verified', path: handoff.path, text: notes });
  if (handoff.notesOnly) return finish(state, 'notes-only', ctx);
  handoff.deadline ??= ctx.now + ctx.settings['autopilot.waitMinutes'] * minute;
  moveTo(handoff, 'waiting', ctx);
}

/** Background work survives a clear and would report into a context that knows nothing of it. */
export function awaitBackground(state: Autopilot, handoff: Handoff, ctx: Context): void {
  if (ctx.run.turn.current) return;
  if (finiteBackground(ctx.run).length > 0 && !ctx.reached(handoff.deadline)) return;
  if (handoff.outdated) return askAgent(handoff, refreshNotes(handoff.path), ctx);

  const status = handoff.asItIs ? 'continue' : statusOf(handoff.notes ?? '');
  if (status !== 'continue' && !handoff.next) return rest(state, status, ctx);

  const recent = state.recent.filter((at) => at > ctx.now - frequencyWindow).length;
  const isAutomatic = handoff.cause === 'threshold';
  if (handoff.approved || handoff.asItIs) moveTo(handoff, 'ready', ctx);
  else if (isAutomatic && recent >= ctx.settings['autopilot.maxPerHalfHour'])
    askUser(handoff, questions.tooOften(recent + 1), ctx);
  else if (ctx.settings['autopilot.continuation'] === 'manual') askUser(handoff, questions.manualContinuation, ctx);
  else moveTo(handoff, 'ready', ctx);
}

function rest(state: Autopilot, status: 'done' | 'needs-user', ctx: Context): void {
  finish(state, status, ctx);
  state.resting = true;
  if (status === 'done') notify(ctx, 'handoff', phrase('The notes say that nothing is left to do.'));
  else ask(ctx, questions.userNeeded);
}

export function announceClearing(handoff: Handoff, ctx: Context): void {
  if (ctx.run.turn.current) return;
  moveTo(handoff, 'clearing', ctx);
  handoff.clearSent = false;
  ctx.emit({ type: 'handoff.clearing', notes: handoff.notes ?? '' });
}

export function clear(handoff: Handoff, ctx: Context): void {
  const { phase, target } = ctx.run.process;
  const needsLaunch =
    handoff.next !== undefined || target.agent !== 'claude' || (handoff.asItIs && phase !== 'running');
  if (!needsLaunch && (!isIdle(ctx.run) || Object.keys(ctx.run.gates).length > 0)) return;
  const compacts = !needsLaunch && !handoff.asItIs && ctx.settings['autopilot.continuation'] === 'compact';
  Object.assign(handoff, { clearSent: true, deadline: ctx.now + (compacts ? compactsWithin : clearsWithin) });
  if (needsLaunch) ctx.emit({ type: 'process.relaunch', ...handoff.next, fresh: true });
  else ctx.effect({ type: compacts ? 'agent.compact' : 'agent.clear' });
}

export function continueInFreshContext(state: Autopilot, handoff: Handoff, ctx: Context): void {
  const { objective, background } = ctx.run.turn;
  const text = continueFromNotes({
    objective,
    path: handoff.path,
    notes: handoff.notes ?? '',
    stillRunning: background,
  });
  say(ctx, { id: continuationId, source, text, when: 'idle', first: true });
  state.completed += 1;
  if (handoff.cause === 'threshold')
    state.recent = [...state.recent.filter((at) => at > ctx.now - frequencyWindow), ctx.now];
  const { cause, startedAt, tokens } = handoff;
  ctx.record({ kind: 'handoff', number: state.completed, cause, startedAt, tokens });
  notify(ctx, 'handoff', phrase('Handoff {{n}} finished: a fresh context has the notes.', { n: state.completed }));
  finish(state, 'continued', ctx);
}

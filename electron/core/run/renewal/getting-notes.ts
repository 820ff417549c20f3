import type { Context, Events } from '../../engine/types';
import { minute } from '../../format';
import { phrase } from '../../phrase';
import { refreshNotes, remindOfNotes, requestNotes } from '../../prompts/handoff';
import { isUndelivered, say } from '../agenda/outbox';
import { ask } from '../inbox/feature';
import { notify } from '../notices/feature';
import { finish, holdGates, moveTo, releaseGates, source } from './lifecycle';
import { noNotes } from './questions';
import { notesRequestId } from './selectors';
import type { Renewal, Renewals } from './state';

export function prepareNotes(renewal: Renewal, ctx: Context): void {
  renewal.notes = 'write';
  moveTo(renewal, { name: 'preparing' }, ctx);
  holdGates(ctx);
  ctx.effect({ type: 'notes.locate' });
}

export function loadNotes(renewal: Renewal, ctx: Context): void {
  const { path } = ctx.run.notes;
  if (path === undefined) return prepareNotes(renewal, ctx);
  moveTo(renewal, { name: 'loading' }, ctx);
  ctx.effect({ type: 'notes.read', path });
}

export function awaitQuiet(renewal: Renewal, ctx: Context): void {
  renewal.waitsUntil ??= ctx.now + ctx.settings['autopilot.waitMinutes'] * minute;
  moveTo(renewal, { name: 'waiting' }, ctx);
}

const askAgent = (text: string, ctx: Context): void =>
  say(ctx, { id: notesRequestId, source, purpose: 'notes', text, when: 'soon' });

export function askForNotes({ current }: Renewals, { path, file }: Events['notes.located'], ctx: Context): void {
  if (current?.phase.name !== 'preparing') return;
  releaseGates(ctx);
  moveTo(current, { name: 'writing', staleStamp: file?.stamp, wasReminded: false }, ctx);
  if (current.waitsUntil !== undefined) return askAgent(refreshNotes(path), ctx);
  const keepsContext = current.context === 'keep';
  notify(
    ctx,
    'handoff',
    keepsContext ? phrase('Asking for the notes.') : phrase('Handoff started: asking for the notes.'),
  );
  askAgent(requestNotes(path), ctx);
}

export function remind(renewal: Renewal, staleStamp: string | undefined, ctx: Context): void {
  moveTo(renewal, { name: 'writing', staleStamp, wasReminded: true }, ctx);
  askAgent(remindOfNotes(ctx.run.notes.path ?? ''), ctx);
}

/** Does nothing unless the agent has had the request. */
export function checkNotes(renewal: Renewal, ctx: Context): void {
  const { phase } = renewal;
  const { path } = ctx.run.notes;
  if (phase.name !== 'writing' && phase.name !== 'checking' && phase.name !== 'lacking') return;
  if (path === undefined || isUndelivered(ctx.run, notesRequestId)) return;
  const wasReminded = phase.name === 'lacking' || phase.wasReminded;
  moveTo(renewal, { name: 'checking', staleStamp: phase.staleStamp, wasReminded }, ctx);
  ctx.effect({ type: 'notes.read', path });
}

function accept(state: Renewals, renewal: Renewal, text: string, ctx: Context): void {
  ctx.emit({ type: 'notes.verified', text });
  if (renewal.context === 'keep') finish(state, 'notes-only', ctx);
  else awaitQuiet(renewal, ctx);
}

export function judgeNotes(state: Renewals, { file }: Events['notes.read'], ctx: Context): void {
  const { current } = state;
  const written = file?.text.trim() ? file : undefined;
  if (current?.phase.name === 'loading')
    return written ? accept(state, current, written.text, ctx) : prepareNotes(current, ctx);
  if (current?.phase.name !== 'checking') return;
  const { staleStamp, wasReminded } = current.phase;
  if (written && written.stamp !== staleStamp) return accept(state, current, written.text, ctx);
  if (!wasReminded) return remind(current, staleStamp, ctx);
  moveTo(current, { name: 'lacking', staleStamp }, ctx);
  ask(ctx, noNotes(ctx.run.notes.path ?? ''));
}

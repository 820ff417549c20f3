import type { Context, Events } from '../../engine/types';
import { minute } from '../../format';
import { phrase } from '../../phrase';
import { refreshNotes, remindOfNotes, requestNotes, shortenNotes } from '../../prompts/handoff';
import { isUndelivered, say } from '../agenda/outbox';
import { ask } from '../inbox/feature';
import type { NotesFile } from '../notes/file';
import { statusOf } from '../notes/status';
import { notify } from '../notices/feature';
import { finish, holdGates, moveTo, releaseGates, source } from './lifecycle';
import { noNotes } from './questions';
import { heedsStatus, notesRequestId } from './selectors';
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
  askAgent(requestNotes(path, current.cause), ctx);
}

export function remind(renewal: Renewal, staleStamp: string | undefined, ctx: Context, reminder = remindOfNotes): void {
  moveTo(renewal, { name: 'writing', staleStamp, wasReminded: true }, ctx);
  askAgent(reminder(ctx.run.notes.path ?? ''), ctx);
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

export function lookAtNotesAsTurnEnds({ current }: Renewals, { gate }: Events['turn.ending'], ctx: Context): void {
  const { path } = ctx.run.notes;
  if (current?.phase.name !== 'writing' || path === undefined || isUndelivered(ctx.run, notesRequestId)) return;
  ctx.emit({ type: 'gate.hold', gate, by: source });
  ctx.effect({ type: 'notes.read', path });
}

/** A Stop hook of the user's own could keep this turn going for ever. It has its say only where the run would rest. */
function endTurn(renewal: Renewal, written: NotesFile | undefined, ctx: Context): void {
  const rests = written !== undefined && statusOf(written.text) !== 'continue' && heedsStatus(renewal);
  for (const { request } of Object.values(ctx.run.gates)) {
    if (request.type === 'turn.ending' && !rests) ctx.emit({ type: 'gate.amend', gate: request.gate, halts: true });
  }
  releaseGates(ctx);
}

function accept(state: Renewals, renewal: Renewal, text: string, ctx: Context): void {
  ctx.emit({ type: 'notes.verified', text });
  if (renewal.context === 'keep') finish(state, 'notes-only', ctx);
  else awaitQuiet(renewal, ctx);
}

export function judgeNotes(state: Renewals, { file, isTooLarge }: Events['notes.read'], ctx: Context): void {
  const { current } = state;
  const written = file?.text.trim() ? file : undefined;
  if (current?.phase.name === 'loading')
    return written ? accept(state, current, written.text, ctx) : prepareNotes(current, ctx);
  if (current?.phase.name === 'writing')
    return endTurn(current, written?.stamp === current.phase.staleStamp ? undefined : written, ctx);
  if (current?.phase.name !== 'checking') return;
  const { staleStamp, wasReminded } = current.phase;
  if (written && written.stamp !== staleStamp) return accept(state, current, written.text, ctx);
  if (!wasReminded) return remind(current, staleStamp, ctx, isTooLarge ? shortenNotes : remindOfNotes);
  moveTo(current, { name: 'lacking', staleStamp }, ctx);
  ask(ctx, noNotes(ctx.run.notes.path ?? '', isTooLarge));
}

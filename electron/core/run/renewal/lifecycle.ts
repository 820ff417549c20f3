import type { Context } from '../../engine/types';
import { phrase } from '../../phrase';
import { carryOnAfter } from '../../prompts/carry-on';
import { carryOn } from '../agenda/carry-on';
import { release } from '../agenda/holds';
import { isUndelivered, say } from '../agenda/outbox';
import { withdraw } from '../inbox/feature';
import { notify } from '../notices/feature';
import { questionId } from './questions';
import { notesRequestId } from './selectors';
import type { Phase, Renewal, RenewalOutcome, Renewals } from './state';

export const source = 'handoff';

export function moveTo(renewal: Renewal, phase: Phase, ctx: Context): void {
  renewal.phase = phase;
  withdraw(ctx, questionId);
  ctx.persist();
}

export function finish(state: Renewals, outcome: RenewalOutcome, ctx: Context): void {
  if (!state.current) return;
  const { cause } = state.current;
  state.current = undefined;
  release(ctx, 'renewal');
  withdraw(ctx, questionId);
  releaseGates(ctx);
  ctx.emit({ type: 'outbox.retract', id: notesRequestId });
  ctx.emit({ type: 'renewal.ended', cause, outcome });
  ctx.persist();
}

export function callOff(state: Renewals, { carriesOn }: { carriesOn: boolean }, ctx: Context): void {
  if (!state.current) return;
  const { notes, phase } = state.current;
  const wasAsked = notes === 'write' && phase.name !== 'preparing' && !isUndelivered(ctx.run, notesRequestId);
  finish(state, 'called-off', ctx);
  // The user's word for these notes held for this renewal only.
  if (notes === 'file') ctx.emit({ type: 'notes.outdated' });
  if (!wasAsked) return;
  if (carriesOn) carryOn(ctx, 'handoff');
  else say(ctx, { source, purpose: 'notice', text: carryOnAfter.handoff, when: 'along' });
}

export function callOffForChangedContext(state: Renewals, ctx: Context): void {
  finish(state, 'called-off', ctx);
  notify(ctx, 'info', phrase('The handoff was called off because the context changed.'));
}

/** Open gates wait while the file is looked at, so that what follows can ride on one of them. */
export function holdGates(ctx: Context): void {
  for (const gate of Object.keys(ctx.run.gates)) ctx.emit({ type: 'gate.hold', gate, by: source });
}

export function releaseGates(ctx: Context): void {
  for (const [gate, { holders }] of Object.entries(ctx.run.gates)) {
    if (holders.includes(source)) ctx.emit({ type: 'gate.release', gate, by: source });
  }
}

import type { Context } from '../../engine/types';
import { hold } from '../agenda/holds';
import { withdraw } from '../inbox/feature';
import { relaunch } from './changing-context';
import { awaitQuiet, loadNotes, prepareNotes, remind } from './getting-notes';
import { callOff, moveTo } from './lifecycle';
import { questionId } from './questions';
import { notesRequestId } from './selectors';
import type { Renewal, RenewalRequest, Renewals } from './state';

function begin(state: Renewals, request: RenewalRequest, ctx: Context): void {
  const renewal: Renewal = {
    ...request,
    phase: { name: 'compacting' },
    startedAt: ctx.now,
    tokens: ctx.run.usage.tokens,
  };
  state.current = renewal;
  hold(ctx, 'renewal');
  withdraw(ctx, questionId);
  ctx.emit({ type: 'renewal.started', cause: request.cause });
  if (request.notes === 'file') loadNotes(renewal, ctx);
  else if (request.notes === 'reuse' && ctx.run.notes.coversWork) awaitQuiet(renewal, ctx);
  else if (request.notes === 'write' || request.notes === 'reuse') prepareNotes(renewal, ctx);
}

/** A handoff that is under way keeps its cause and its target, and no longer waits for the agent. */
function salvage(state: Renewals, request: RenewalRequest, ctx: Context): void {
  if (!state.current) begin(state, request, ctx);
  const { current } = state;
  if (!current) return;
  if (!ctx.run.notes.coversWork) current.notes = 'salvage';
  else if (current.notes === 'none' || current.notes === 'salvage') current.notes = 'reuse';
  current.context = 'fresh';
  current.waitsUntil = ctx.now;
  ctx.emit({ type: 'outbox.retract', id: notesRequestId });
  moveTo(current, { name: 'clearing' }, ctx);
  relaunch(current.target, 'fresh', ctx);
}

function join(renewal: Renewal, { cause, context, target }: RenewalRequest, ctx: Context): void {
  renewal.target = target ?? renewal.target;
  if (context === 'fresh') renewal.context = context;
  if (cause !== 'user') return;
  const { phase } = renewal;
  renewal.isConfirmed = true;
  if (phase.name === 'waiting') renewal.waitsUntil = ctx.now;
  else if (phase.name === 'lacking') remind(renewal, phase.staleStamp, ctx);
  else if (phase.name === 'confirming' || isOverdue(renewal, ctx)) awaitQuiet(renewal, ctx);
}

const isOverdue = ({ phase }: Renewal, { run }: Context): boolean =>
  phase.name === 'clearing' && run.inbox.items.some(({ id }) => id === questionId);

export function takeRequest(state: Renewals, { request }: { request: RenewalRequest }, ctx: Context): void {
  const { cause, notes, context, target } = request;
  if (notes === 'salvage') salvage(state, request, ctx);
  else if (notes === 'none' && context !== 'compact') {
    if (cause === 'stuck' || context === 'fresh') relaunch(target, context, ctx);
    else state.restart = { cause, target: target ?? state.restart?.target };
  } else if (!state.current || (state.current.notes === 'none' && notes !== 'none')) begin(state, request, ctx);
  else join(state.current, request, ctx);
}

export function takeAnswer(state: Renewals, option: string, ctx: Context): void {
  const { current } = state;
  if (option === 'from-notes')
    return takeRequest(state, { request: { cause: 'user', notes: 'file', context: 'fresh' } }, ctx);
  if (!current) return;
  if (option === 'call-off') return callOff(state, { carriesOn: true }, ctx);
  if (option === 'retry' && current.phase.name === 'lacking') return remind(current, current.phase.staleStamp, ctx);
  if (option === 'restart') {
    current.target ??= ctx.run.process.target;
    return moveTo(current, { name: 'ready' }, ctx);
  }
  if (option === 'without-notes') {
    current.notes = 'file';
    ctx.emit({ type: 'notes.verified', text: ctx.run.notes.last?.text ?? '' });
  } else if (option !== 'continue') return;
  current.isConfirmed = true;
  awaitQuiet(current, ctx);
}

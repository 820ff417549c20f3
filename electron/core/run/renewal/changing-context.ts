import type { Context, Run } from '../../engine/types';
import { minute } from '../../format';
import { phrase } from '../../phrase';
import { continueFromNotes } from '../../prompts/handoff';
import { takeOverWithoutNotes } from '../../prompts/watchdog';
import { say } from '../agenda/outbox';
import { turnsWaiting } from '../agenda/rules';
import { ask } from '../inbox/feature';
import { notify } from '../notices/feature';
import type { Target } from '../process/feature';
import { finiteBackground, isIdle } from '../turn/selectors';
import { prepareNotes } from './getting-notes';
import { finish, moveTo, source } from './lifecycle';
import { manualContinuation, userNeeded } from './questions';
import { heedsStatus } from './selectors';
import type { Renewal, RenewalCause, Renewals } from './state';

const clearsWithin = minute;
/** A compaction is a model request over the whole context. */
const compactsWithin = 10 * minute;

const isAtRest = (run: Run): boolean => isIdle(run) && Object.keys(run.gates).length === 0;

export const relaunch = (target: Target | undefined, context: 'keep' | 'fresh', ctx: Context): void =>
  ctx.emit({ type: 'process.relaunch', ...target, fresh: context === 'fresh' });

function confirmationFor({ notes, isConfirmed, confirmation }: Renewal, { settings }: Context) {
  if (isConfirmed || notes !== 'write') return undefined;
  return confirmation ?? (settings['autopilot.continuation'] === 'manual' ? manualContinuation : undefined);
}

/** Background work survives a clear and would report into a context that knows nothing of it. */
export function goOnWhenQuiet(state: Renewals, renewal: Renewal, ctx: Context): void {
  const { turn, notes } = ctx.run;
  if (turn.current || (finiteBackground(ctx.run).length > 0 && !ctx.reached(renewal.waitsUntil))) return;
  if (!notes.coversWork || !notes.last) return prepareNotes(renewal, ctx);

  const { status, text } = notes.last;
  if (status !== 'continue' && heedsStatus(renewal)) return rest(state, status, ctx);
  const confirmation = confirmationFor(renewal, ctx);
  moveTo(renewal, { name: confirmation ? 'confirming' : 'ready' }, ctx);
  if (confirmation) ask(ctx, confirmation);
  else ctx.emit({ type: 'renewal.clearing', notes: text });
}

function rest(state: Renewals, status: 'done' | 'needs-user', ctx: Context): void {
  finish(state, status, ctx);
  if (status === 'needs-user') ask(ctx, userNeeded);
}

export function clear(renewal: Renewal, ctx: Context): void {
  const { phase, target } = ctx.run.process;
  const needsLaunch = renewal.target !== undefined || target.agent !== 'claude' || phase !== 'running';
  if (!needsLaunch && !isAtRest(ctx.run)) return;
  const compacts = !needsLaunch && renewal.notes === 'write' && ctx.settings['autopilot.continuation'] === 'compact';
  moveTo(renewal, { name: 'clearing', deadline: ctx.now + (compacts ? compactsWithin : clearsWithin) }, ctx);
  if (needsLaunch) relaunch(renewal.target, 'fresh', ctx);
  else ctx.effect({ type: compacts ? 'agent.compact' : 'agent.clear' });
}

export function compact(renewal: Renewal, ctx: Context): void {
  if (!isAtRest(ctx.run)) return;
  moveTo(renewal, { name: 'compacting', deadline: ctx.now + compactsWithin }, ctx);
  ctx.effect({ type: 'agent.compact' });
}

/** Nothing of the turn is running: its next calls all wait at their gates, held for this very cause. */
function standsBeforeCalls({ turn, gates }: Run, cause: RenewalCause): boolean {
  const open = Object.values(gates);
  return turn.calls.length === 0 && open.length > 0 && open.every(({ holders }) => holders.includes(cause));
}

/** Background work would end with the process. */
export function restartWhenQuiet(state: Renewals, ctx: Context): void {
  const { run } = ctx;
  if (!state.restart || run.outbox.sending || finiteBackground(run).length > 0) return;
  if (!isIdle(run) && !standsBeforeCalls(run, state.restart.cause)) return;
  relaunch(state.restart.target, 'keep', ctx);
  state.restart = undefined;
  if (!isIdle(run)) state.droppedCalls = true;
}

export function continueInFreshContext(state: Renewals, renewal: Renewal, ctx: Context): void {
  const { turn, notes, instructions } = ctx.run;
  const isSalvaged = renewal.notes === 'salvage';
  const handedOver = { instructions, path: notes.path ?? '', notes: notes.last?.text ?? '' };
  const text = isSalvaged
    ? takeOverWithoutNotes(ctx.run)
    : continueFromNotes({ ...handedOver, stillRunning: turn.background });
  for (const { id, purpose } of turnsWaiting(ctx.run)) {
    if (purpose === 'carry-on' || purpose === 'notes') ctx.emit({ type: 'outbox.retract', id });
  }
  say(ctx, { id: 'handoff-continuation', source, purpose: 'continuation', text, when: 'idle' });
  state.handoffs += 1;
  const { cause, startedAt, tokens } = renewal;
  ctx.record({ kind: 'handoff', number: state.handoffs, cause, startedAt, tokens });
  if (!isSalvaged)
    notify(ctx, 'handoff', phrase('Handoff {{n}} finished: a fresh context has the notes.', { n: state.handoffs }));
  finish(state, 'continued', ctx);
}

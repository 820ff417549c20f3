import { z } from 'zod';
import type { Context, Events, Feature, InputsOf } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { carryOn, retractCarryOn } from '../../run/agenda/carry-on';
import { hold, release } from '../../run/agenda/holds';
import type { AgentName } from '../../run/agent/events';
import { ask, withdraw } from '../../run/inbox/feature';
import { announcePause } from '../../run/notices/feature';
import { isWritingNotes, renew } from '../../run/renewal/selectors';
import { tellOfRescue } from '../../run/rescue/rescue';
import { deservesRetry, isHandoffWanted, recentFreshContexts, refusalQuestion, type Refusals } from './refusals';
import { planReset, resumeAfter, staggerOf } from './timing';
import { type Trouble, troubleOf, troubleWords } from './trouble';

interface Limits {
  /** An `error` or a `refusal` has no `resumeAt`: waiting does not mend it. */
  stop?: { trouble: Trouble; resumeAt?: number };
  /** Judged once all have heard of it, since another feature may answer it with another model. */
  failure?: Events['turn.failed'];
  /** Turns that failed in a row. */
  failures: number;
  /** Whose turns they were. */
  agent?: AgentName;
  refusals: Refusals;
}

const commands = { 'limit.retry': { input: z.object({}) } };

declare module '../../engine/types' {
  interface Slices {
    limits: Limits;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'limit.resetFound': { at: number };
  }
  interface Effects {
    /** The date library is too heavy to load with the core. */
    'limit.findReset': { message: string };
  }
}

const id = 'limit';
const persistentFrom = 3;

const resumeTime = (reset: number | undefined, { failures }: Limits, ctx: Context): number =>
  resumeAfter(reset, failures, ctx.now) + staggerOf(ctx.run.id);

function standDown(state: Limits, ctx: Context): void {
  if (!state.stop) return;
  release(ctx, id);
  withdraw(ctx, id);
  state.stop = undefined;
}

function nudge(state: Limits, ctx: Context): void {
  standDown(state, ctx);
  // The notes cannot be checked until the turn that failed has been taken up and ended.
  carryOn(ctx, id, isWritingNotes(ctx.run) ? 'notes' : 'carry-on');
}

function recover(state: Limits, ctx: Context): void {
  standDown(state, ctx);
  if (state.failures > 0) retractCarryOn(ctx, id);
  state.failures = 0;
  state.refusals.inARow = 0;
  state.refusals.isUntried &&= undefined;
}

function startAfresh(state: Limits, ctx: Context): void {
  recover(state, ctx);
  const freshAt = [...recentFreshContexts(state.refusals, ctx.now), ctx.now];
  state.refusals = { inARow: 0, inContext: 0, isUntried: true, freshAt };
  tellOfRescue(ctx, phrase('The API kept refusing the context, so Sentinel started a fresh one.'), 'handoff');
  renew(ctx, { cause: 'stuck', notes: 'salvage', context: 'fresh' });
}

function meetRefusal(state: Limits, failure: Events['turn.failed'], ctx: Context): void {
  const { refusals } = state;
  refusals.inARow += 1;
  refusals.inContext += 1;
  if (deservesRetry(refusals)) {
    const error = excerpt(failure.message || failure.error, 200);
    tellOfRescue(ctx, phrase('The API refused a request, so Sentinel tried once more: {{error}}', { error }));
    nudge(state, ctx);
  } else if (isHandoffWanted(ctx)) startAfresh(state, ctx);
  else ask(ctx, refusalQuestion(id, refusals, failure, ctx.now));
}

function judge(state: Limits, failure: Events['turn.failed'], ctx: Context): void {
  state.failure = undefined;
  if (ctx.run.process.phase === 'stopping') return state.stop ? undefined : release(ctx, id);
  const trouble = troubleOf(failure);
  state.failures += 1;
  state.agent = ctx.run.process.target.agent;
  state.stop = { trouble };
  const isPersistent = trouble === 'error' || trouble === 'refusal' || state.failures >= persistentFrom;
  ctx.emit({ type: 'agenda.hold', hold: id, isPersistent });
  if (trouble === 'refusal') return meetRefusal(state, failure, ctx);
  if (trouble === 'error') {
    return ask(ctx, {
      id,
      topic: id,
      kind: 'attention',
      blocking: true,
      title: troubleWords.error,
      detail: phrase('Waiting will not mend this. Fix the cause, then try again.'),
      quote: { text: excerpt(failure.message || failure.error, 600) },
      options: [{ id: 'retry', label: phrase('Try again'), tone: 'primary' }],
    });
  }
  const reset = trouble === 'rate-limit' ? planReset(ctx.run.usage.plan, ctx.now) : undefined;
  state.stop.resumeAt = resumeTime(reset, state, ctx);
  if (reset === undefined) ctx.effect({ type: 'limit.findReset', message: failure.message });
  if (state.failures === 1)
    announcePause(ctx, phrase('{{trouble}}. It will go on by itself.', { trouble: troubleWords[trouble] }));
}

/** Acts only on a failed turn, when the client's own retries are over. */
export const limits: Feature<'limits'> = {
  name: 'limits',
  initial: { failures: 0, refusals: { inARow: 0, inContext: 0, freshAt: [] } },
  commands,
  on: {
    'turn.failed'(state, failure, ctx) {
      state.failure = failure;
      hold(ctx, id);
    },
    'limit.resetFound'(state, { at }, ctx) {
      if (state.stop?.resumeAt !== undefined) state.stop.resumeAt = resumeTime(at, state, ctx);
    },
    'limit.retry'(state, _command, ctx) {
      if (!state.stop) throw new Refusal(phrase('This run is not waiting for a limit.'));
      nudge(state, ctx);
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.id !== id) return;
      if (option === 'fresh') startAfresh(state, ctx);
      else nudge(state, ctx);
    },
    'context.changed'({ refusals }) {
      refusals.inARow = 0;
      refusals.inContext = 0;
    },
    // A response is no sign of life: its report can arrive after the failure that followed it.
    'turn.started'(state, _event, ctx) {
      standDown(state, ctx);
      if (state.failures > 0) retractCarryOn(ctx, id);
    },
    'tool.requested': (state, { call }, ctx) => (call.subagentId ? undefined : recover(state, ctx)),
    'turn.ending': (state, _event, ctx) => recover(state, ctx),
    'context.started'(state, _event, ctx) {
      // One vendor's trouble is not another's.
      if (state.agent !== ctx.run.process.target.agent) recover(state, ctx);
    },
    'run.stop': (state, _command, ctx) => standDown(state, ctx),
  },
  settle(state, ctx) {
    if (state.failure) judge(state, state.failure, ctx);
    else if (ctx.reached(state.stop?.resumeAt)) nudge(state, ctx);
  },
  status({ limits: { stop } }) {
    if (!stop) return undefined;
    return { state: 'paused', activity: troubleWords[stop.trouble], until: stop.resumeAt };
  },
};

import { z } from 'zod';
import type { Context, Feature, InputsOf } from '../../engine/types';
import { minute, second } from '../../format';
import { type Phrase, phrase, Refusal } from '../../phrase';
import { refreshPing } from '../../prompts/cache';
import { idleLimit, isHit } from '../../run/cache/selectors';
import { notify } from '../../run/notices/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { isIdle } from '../../run/turn/selectors';
import { obstacleToRefresh, obstacleToSchedule, stopReasons } from './refresh-rules';

export interface KeepWarm {
  /** When the refresh under way was asked for. */
  sentAt?: number;
  refreshes: number;
  spentUsd?: number;
  stopped?: 'miss' | 'failure' | 'idle-limit';
}

const commands = { 'cache.refresh': { input: z.object({}) } };

declare module '../../engine/types' {
  interface Slices {
    keepWarm: KeepWarm;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface JournalEntries {
    refresh: { outcome: 'hit' | 'miss' | 'failure'; tokens?: number; usd?: number };
  }
}

/** Time for a slow request and a retry. More would mean more refreshes. */
const leadTime = minute;
const answersWithin = 90 * second;

function send(state: KeepWarm, ctx: Context): void {
  state.sentAt = ctx.now;
  ctx.effect({ type: 'agent.refreshCache', prompt: refreshPing });
}

function forgetRefresh(state: KeepWarm): void {
  if (state.sentAt !== undefined) state.sentAt = undefined;
}

function stop(state: KeepWarm, reason: NonNullable<KeepWarm['stopped']>, ctx: Context): void {
  forgetRefresh(state);
  state.stopped = reason;
  const text: Phrase = phrase('Keep warm has stopped. {{reason}}', { reason: stopReasons[reason] });
  notify(ctx, reason === 'miss' ? 'warning' : 'info', text);
}

/** Real work starts it again, but not after a miss: the next refresh might pay for the whole context too. */
function resume(state: KeepWarm, ctx: Context): void {
  if (state.stopped && state.stopped !== 'miss' && ctx.run.renewal.current?.context !== 'keep')
    state.stopped = undefined;
}

function reachIdleLimit(state: KeepWarm, ctx: Context): void {
  const { run, settings } = ctx;
  stop(state, 'idle-limit', ctx);
  if (settings['cache.notesBeforeLapse'] && isIdle(run) && !isRenewing(run) && !run.notes.coversWork)
    renew(ctx, { cause: 'cache', notes: 'write', context: 'keep' });
}

export const keepWarm: Feature<'keepWarm'> = {
  name: 'keepWarm',
  // Nothing is refreshed for a run that these are about to pause.
  after: ['budget', 'watchers'],
  initial: { refreshes: 0 },
  commands,
  on: {
    'cache.refresh'(state, _command, ctx) {
      const obstacle = obstacleToRefresh(ctx.run, ctx.now);
      if (obstacle) throw new Refusal(obstacle);
      if (state.sentAt === undefined) send(state, ctx);
    },
    'cache.refreshed'(state, { usage, usd }, ctx) {
      if (usd) state.spentUsd = (state.spentUsd ?? 0) + usd;
      if (state.sentAt === undefined) return;
      if (usage) ctx.emit({ type: 'cache.probed', usage, sentAt: state.sentAt });
      // A request that failed reports no tokens.
      const outcome = !usage?.tokens ? 'failure' : isHit(ctx.run, usage.cacheRead) ? 'hit' : 'miss';
      ctx.record({ kind: 'refresh', outcome, tokens: usage?.cacheRead, usd });
      if (outcome !== 'failure') state.refreshes += 1;
      if (outcome !== 'hit') return stop(state, outcome, ctx);
      forgetRefresh(state);
      if (state.stopped !== 'idle-limit') state.stopped = undefined;
    },
    'turn.started': (state, _event, ctx) => resume(state, ctx),
    'tools.settled'(state, { subagentId }, ctx) {
      if (!subagentId) resume(state, ctx);
    },
    'context.started': forgetRefresh,
    'agent.exited': forgetRefresh,
    'app.restarted': forgetRefresh,
  },
  settle(state, ctx) {
    const { run, settings, now } = ctx;
    if (state.sentAt !== undefined)
      return ctx.reached(state.sentAt + answersWithin) ? stop(state, 'failure', ctx) : undefined;
    if (!settings['cache.keepWarm']) {
      state.stopped &&= undefined;
      return;
    }
    if (obstacleToSchedule(run, settings, now) || !ctx.reached((run.cache.expiresAt ?? 0) - leadTime)) return;
    // Without a known lifetime, a refresh would not move the expiry, and so would be repeated at once.
    if (run.cache.ttlMs === undefined) return;
    if (now - (run.usage.respondedAt ?? 0) >= idleLimit(run, settings)) reachIdleLimit(state, ctx);
    else send(state, ctx);
  },
};

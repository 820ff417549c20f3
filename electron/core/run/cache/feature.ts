import type { Context, Feature } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import type { TokenUsage } from '../agent/events';
import { currentContext } from '../usage/selectors';
import { belongsElsewhere, isHit } from './selectors';

interface Cache {
  sessionId?: string;
  /** What the last request left in the cache, and for which model. */
  tokens?: number;
  model?: string;
  ttlMs?: number;
  expiresAt?: number;
  /** The agent's last word on the expiry. It repeats that until it has news. */
  reportedExpiry?: number;
  hitRatio?: number;
  /** When a refresh last read it. */
  refreshedAt?: number;
  /** Set from a resume until the first response, with the agent's price for a rebuild. */
  resumed?: { estimatedUsd?: number };
}

interface Explanation {
  cause: Phrase;
  remedy: Phrase;
}

declare module '../../engine/types' {
  interface Slices {
    cache: Cache;
  }
  interface Events {
    /** A request outside the conversation has come back. */
    'cache.probed': { usage: TokenUsage; sentAt: number };
  }
  interface JournalEntries {
    rebuild: { tokens: number } & Explanation;
  }
}

/** Healthy requests rewrite a little too, for example when old thinking is dropped. */
const smallestRebuild = { tokens: 5000, share: 0.2 };

function isRebuild({ tokens: cached = 0 }: Cache, { cacheRead, cacheWritten }: TokenUsage): boolean {
  const rewritten = Math.min(cached - cacheRead, cacheWritten);
  return rewritten >= Math.max(smallestRebuild.tokens, cached * smallestRebuild.share);
}

function explain(state: Cache, model: string | undefined, ctx: Context): Explanation {
  if ((state.expiresAt ?? Infinity) <= ctx.now) {
    const remedy = ctx.settings['cache.keepWarm']
      ? phrase('Start fresh from the notes after a long break.')
      : phrase('Turn on Keep warm, or start fresh from the notes.');
    return { cause: phrase('The cache had lapsed'), remedy };
  }
  if (belongsElsewhere(state.model, model))
    return { cause: phrase('The model changed'), remedy: phrase('Hand off first, and switch in the fresh context.') };
  if (state.resumed) return { cause: phrase('The agent was restarted'), remedy: phrase('Hand off before a restart.') };
  return {
    cause: phrase('The request began differently, or the server dropped the cache'),
    remedy: phrase('Change tools, MCP servers and effort only in a fresh context.'),
  };
}

/** The prompt cache: what it holds, and the one time at which it lapses. */
export const cache: Feature<'cache'> = {
  name: 'cache',
  initial: {},
  on: {
    'context.started'(state, { agent, sessionId, source, resumed }, ctx) {
      if (sessionId !== state.sessionId || source === 'compact') {
        state.sessionId = sessionId;
        state.tokens = undefined;
        state.model = undefined;
        state.expiresAt = undefined;
        state.hitRatio = undefined;
      }
      // Only Claude Code reports a lifetime, and it says nothing of another agent's cache.
      if (agent !== 'claude') state.ttlMs = undefined;
      state.resumed = resumed && { estimatedUsd: resumed.estimatedUsd };
      if (!resumed) return;
      state.tokens ??= resumed.tokens;
      // The agent judges by its transcript, which holds no refresh.
      const keptWarm = (state.refreshedAt ?? 0) + (state.ttlMs ?? 0) > ctx.now && state.expiresAt;
      if (resumed.cacheLapsed && !keptWarm) state.expiresAt = Math.min(state.expiresAt ?? ctx.now, ctx.now);
    },
    'response.seen'(state, response, ctx) {
      if (response.sessionId !== currentContext(ctx.run)?.sessionId) return;
      const model = response.model ?? ctx.run.usage.model;
      if (isRebuild(state, response))
        ctx.record({ kind: 'rebuild', tokens: response.cacheWritten, ...explain(state, model, ctx) });
      const tokens = response.cacheRead + response.cacheWritten;
      state.tokens = tokens;
      state.model = model;
      state.expiresAt = tokens > 0 && state.ttlMs ? ctx.now + state.ttlMs : undefined;
      state.resumed = undefined;
    },
    'status.reported'(state, { sessionId, cache: report }, ctx) {
      if (!report || sessionId !== state.sessionId) return;
      state.ttlMs = report.ttlMs ?? state.ttlMs;
      state.hitRatio = report.hitRatio;
      // With no caching at all there is nothing to lapse, and after a compaction the report is of the old conversation.
      if (!state.tokens) return;
      if (!report.warm) state.expiresAt = Math.min(state.expiresAt ?? ctx.now, ctx.now);
      else if (report.expiresAt !== state.reportedExpiry || state.expiresAt === undefined)
        state.expiresAt = report.expiresAt;
      state.reportedExpiry = report.expiresAt;
    },
    'cache.probed'(state, { usage, sentAt }, ctx) {
      if (isHit(ctx.run, usage.cacheRead)) {
        state.refreshedAt = ctx.now;
        if (state.ttlMs) state.expiresAt = Math.max(state.expiresAt ?? 0, sentAt + state.ttlMs);
      } else if (isRebuild(state, usage)) {
        const cause = phrase('A refresh missed the cache');
        ctx.record({ kind: 'rebuild', tokens: usage.cacheWritten, cause, remedy: phrase('Leave Keep warm off.') });
      }
    },
  },
};

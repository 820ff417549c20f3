import type { Context, Feature } from '../../engine/types';
import type { AgentEvents, AgentName, PlanUsage } from '../agent/events';

export interface ContextRecord {
  sessionId: string;
  agent: AgentName;
  transcript: string;
  startedAt: number;
  model?: string;
  /** Whether it holds a conversation that can be resumed. */
  prompted: boolean;
  costUsd?: number;
  /** Added to the agent's counter, which can restart after a crash and is inherited by a fork. */
  costOffset: number;
  /** Set until the first report after a resume or a fork shows where the counter stands. */
  rebase?: 'resume' | 'fork';
}

interface Usage {
  /** The last is the current one. */
  contexts: ContextRecord[];
  /** The model that really answers. */
  model?: string;
  /** The model that the agent was set to, which a fallback does not change. */
  chosenModel?: string;
  /** Of the current context only; unknown until its first response. */
  tokens?: number;
  firstTokens?: number;
  window?: number;
  /** When the current context last had a response. */
  respondedAt?: number;
  plan?: PlanUsage;
}

declare module '../../engine/types' {
  interface Slices {
    usage: Usage;
  }
  interface Events {
    /** The conversation is another one, or has been compacted. `forgets`: it lacks what an earlier one knew. */
    'context.changed': {
      from?: string;
      to: string;
      source: AgentEvents['context.started']['source'];
      forgets: boolean;
    };
    /** The same conversation goes on in a new process. */
    'context.resumed': object;
  }
  interface JournalEntries {
    context: { sessionId: string; source: string; agent: AgentName; model?: string };
    reading: { tokens: number; window?: number };
    /** What was spent since the previous such entry. */
    cost: { sessionId: string; usd: number };
  }
}

const isCurrent = (state: Usage, sessionId: string): boolean => state.contexts.at(-1)?.sessionId === sessionId;

function read(state: Usage, tokens: number, ctx: Context): void {
  if (tokens === state.tokens) return;
  state.tokens = tokens;
  state.firstTokens ??= tokens;
  ctx.record({ kind: 'reading', tokens, window: state.window });
}

function setModel(state: Usage, model: string | undefined): void {
  const context = state.contexts.at(-1);
  if (model === undefined) return;
  state.model = model;
  if (context) context.model = model;
}

export const usage: Feature<'usage'> = {
  name: 'usage',
  initial: { contexts: [] },
  on: {
    'context.started'(state, { agent, sessionId, source, transcript, model, resumed }, ctx) {
      const from = state.contexts.at(-1)?.sessionId;
      const known = state.contexts.find((context) => context.sessionId === sessionId);
      const inherited = source === 'resume' || source === 'fork';
      const context = known ?? { sessionId, agent, transcript, startedAt: ctx.now, prompted: inherited, costOffset: 0 };
      context.transcript = transcript;
      if (inherited) context.rebase = source;
      state.contexts = [...state.contexts.filter((other) => other !== known), context];
      if (sessionId !== from || source === 'compact') {
        state.tokens = undefined;
        state.firstTokens = undefined;
        state.respondedAt = undefined;
      }
      if (resumed) state.tokens = resumed.tokens;
      if (source === 'startup' || source === 'resume') state.window = undefined;
      setModel(state, model ?? state.model);
      const forgets = !inherited && state.contexts.some(({ prompted }) => prompted);
      const goesOn = source === 'resume' && sessionId === from;
      ctx.emit(
        goesOn ? { type: 'context.resumed' } : { type: 'context.changed', from, to: sessionId, source, forgets },
      );
      ctx.record({ kind: 'context', sessionId, source, agent, model: state.model });
      ctx.persist();
    },
    'agent.moved'(state, { transcript }) {
      const context = state.contexts.at(-1);
      if (context) context.transcript = transcript;
    },
    'turn.started'(state) {
      const context = state.contexts.at(-1);
      if (context) context.prompted = true;
    },
    'context.measured'(state, { sessionId, tokens, usd }, ctx) {
      if (usd !== undefined) ctx.emit({ type: 'cost.reported', sessionId, usd });
      if (tokens === undefined || !isCurrent(state, sessionId)) return;
      state.respondedAt = ctx.now;
      read(state, tokens, ctx);
    },
    'response.seen'(state, { sessionId, tokens, model, isLate }, ctx) {
      if (!isCurrent(state, sessionId)) return;
      state.respondedAt = ctx.now;
      setModel(state, model);
      if (!isLate || tokens > (state.tokens ?? 0)) read(state, tokens, ctx);
    },
    'status.reported'(state, { sessionId, model, tokens, window, plan }, ctx) {
      state.plan = plan ?? state.plan;
      if (!isCurrent(state, sessionId)) return;
      if (model !== state.chosenModel && state.respondedAt === undefined) setModel(state, model);
      state.chosenModel = model;
      state.window = window ?? state.window;
      // Responses are the fresher source; a report only fills in for them.
      if (tokens !== undefined && (state.respondedAt === undefined || tokens > (state.tokens ?? 0)))
        read(state, tokens, ctx);
    },
    'cost.reported'(state, { sessionId, usd }, ctx) {
      const context = state.contexts.findLast((known) => known.sessionId === sessionId);
      if (!context) return;
      const before = context.costUsd ?? 0;
      if (context.rebase) context.costOffset = context.rebase === 'fork' ? -usd : Math.max(0, before - usd);
      context.rebase = undefined;
      context.costUsd = Math.max(before, usd + context.costOffset);
      if (context.costUsd > before) ctx.record({ kind: 'cost', sessionId, usd: context.costUsd - before });
    },
    'model.switched': (state, { to }) => setModel(state, to),
  },
};

import type { Classification } from '../../classify';
import type { Phrase } from '../../phrase';
import type { ToolCall } from './tool-call';

export type AgentName = 'claude' | 'gemini';

export type ClassifiedCall = ToolCall & { classification: Classification };

/** `client`: the agent's own schedule, its own retry after a limit, or another session. */
export type TurnOrigin = 'user' | 'sentinel' | 'background' | 'client';

export interface Schedule {
  cron: string;
  isRecurring: boolean;
  prompt: string;
}

export interface BackgroundTask {
  id: string;
  kind: 'shell' | 'subagent';
  description: string;
  /** A server, a watcher or an idle teammate, which never finishes by itself. */
  endless: boolean;
}

export interface PlanWindow {
  percent: number;
  resetsAt?: number;
}

export interface PlanUsage {
  fiveHour?: PlanWindow;
  weekly?: PlanWindow;
}

export interface CacheReport {
  warm: boolean;
  expiresAt?: number;
  ttlMs?: number;
  hitRatio?: number;
  tokens?: number;
  misses?: number;
  lastMissCause?: string;
}

export interface TokenUsage {
  /** All input of one request: the size of the context. */
  tokens: number;
  cacheRead: number;
  cacheWritten: number;
}

/** Moments at which the agent waits for Sentinel's answer. `gate` names the wait; see gates/. */
export interface GateRequests {
  'prompt.submitted': { gate: string; text: string; origin: TurnOrigin; messageId?: string };
  /** Its gate is the call's id. */
  'tool.requested': { gate: string; call: ClassifiedCall };
  /** The agent's own permission dialog is up; either side may answer it. */
  'permission.requested': { gate: string; call: ToolCall };
  /** A batch of calls is over, refused ones included, and the next request is about to go out. */
  'tools.settled': { gate: string; callIds: string[]; subagentId?: string };
  'turn.ending': {
    gate: string;
    message: string;
    background: BackgroundTask[];
    model?: string;
    schedules?: Schedule[];
    /** One of the user's own hooks may keep the turn going. If none does, `turn.over` follows. */
    isProvisional?: boolean;
  };
  /** A tool's server is about to ask the user for something. A denial declines it. */
  'form.requested': { gate: string; server: string; message: string };
  'compaction.requested': { gate: string; automatic: boolean };
  /** Follows `context.started`. After a compaction in mid-turn, no other gate comes before the next request. */
  'context.compacted': { gate: string };
  'model.switching': {
    gate: string;
    from: string;
    to: string;
    tokens?: number;
    warm: boolean;
    estimatedUsd?: number;
    /** The usable window of `to`, where known. */
    window?: number;
  };
}

/** What an agent reports, in no vendor's terms. */
export interface AgentEvents extends GateRequests {
  'agent.exited': { code?: number; crashed: boolean };
  'agent.unavailable': { reason: Phrase };
  /** The session has another folder, such as a worktree. A shell's `cd` is no move. */
  'agent.moved': { root: string; transcript: string };
  'bridge.changed': { connected: boolean };
  /** The launch counted on the bridge to pass hooks on, and it is not there. */
  'bridge.lost': object;
  'context.started': {
    agent: AgentName;
    sessionId: string;
    source: 'startup' | 'clear' | 'compact' | 'resume' | 'fork';
    cwd: string;
    transcript: string;
    model?: string;
    /** What a resumed conversation holds, and what sending into it would cost. */
    resumed?: { tokens: number; cacheLapsed: boolean; estimatedUsd?: number };
    /** It was to be a resume, but the conversation could not be found. */
    isConversationLost?: boolean;
  };
  'status.reported': {
    sessionId: string;
    model?: string;
    tokens?: number;
    /** The window at which the agent compacts, which can be less than the model's. */
    window?: number;
    cache?: CacheReport;
    plan?: PlanUsage;
  };
  /** The agent's own total for one context. */
  'cost.reported': { sessionId: string; usd: number };
  /** The size of the context and its cost, at this very moment. */
  'context.measured': { sessionId: string; tokens?: number; usd?: number };
  /** One response in the main conversation. `isLate`: a later one may have been measured already. */
  'response.seen': TokenUsage & { sessionId: string; model?: string; isLate?: boolean };
  'tool.finished': {
    call: ClassifiedCall;
    ok: boolean;
    /** The end of the output, or of the error. */
    output: string;
    durationMs?: number;
    /** Set when the work goes on after the call: a background command's or a subagent's id. */
    backgroundId?: string;
  };
  /** The agent's own safety check did not let it run. */
  'tool.refused': { call: ClassifiedCall; reason: string };
  'background.finished': { id: string; ok: boolean };
  'turn.over': object;
  'turn.failed': { error: string; message: string };
  'turn.interrupted': object;
  /** The agent stopped being idle before `agent.clear` or `agent.compact` reached it. */
  'clear.failed': object;
  'subagent.started': { id: string; agentType: string };
  'subagent.stopped': { id: string };
  'model.switched': { to: string };
  /** The agent shows a dialog that only its terminal can answer. */
  'input.needed': { message: string };
  /** The result of `agent.refreshCache`; no usage if the request failed or there is no bridge. */
  'cache.refreshed': { usage?: TokenUsage; usd?: number };
}

export interface LaunchRequest {
  agent: AgentName;
  model?: string;
  /** The conversation to go on with; none starts a fresh one. */
  resume?: { sessionId: string; transcript: string };
}

/** What Sentinel asks of the run's agent. */
export interface AgentEffects {
  'agent.launch': LaunchRequest & { launchId: string };
  'agent.stop': object;
  /** Confirmed by `prompt.submitted` with this id, or given up with `message.failed`. */
  'agent.send': { messageId: string; text: string };
  'agent.clear': object;
  'agent.compact': object;
  /** Sends the conversation once more, outside the transcript. */
  'agent.refreshCache': { prompt: string };
}

declare module '../../engine/types' {
  interface Events extends AgentEvents {}
  interface Effects extends AgentEffects {}
}

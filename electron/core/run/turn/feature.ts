import type { Context, Feature, Slices } from '../../engine/types';
import { excerpt, second } from '../../format';
import { mask } from '../../mask';
import { phrase } from '../../phrase';
import { whereYouAre } from '../../prompts/turn';
import type { BackgroundTask, ClassifiedCall, TurnOrigin } from '../agent/events';
import type { ToolAction } from '../agent/tool-call';
import { wentThrough } from '../gates/feature';
import { currentContext } from '../usage/selectors';
import { describeActivity } from './activity';
import { finiteBackground } from './selectors';

export type TurnEnd = 'done' | 'failed' | 'interrupted' | 'exited';

declare module '../../engine/types' {
  interface Slices {
    turn: {
      current?: {
        origin: TurnOrigin;
        startedAt: number;
        /** The agent has stopped, and the user's own hooks have yet to let it. */
        ending?: { gate: string; message: string };
      };
      /** Calls that passed their gate and have no result yet, subagents' too. */
      calls: ClassifiedCall[];
      /** A task that has ended still counts for the moment that its report needs to start a turn. */
      background: (BackgroundTask & { reportBy?: number })[];
      last?: { how: TurnEnd; at: number; message: string; origin?: TurnOrigin };
      /** The gate of a turn that was ended at once, while the user's own hooks may yet reopen it. */
      unconfirmedEnd?: string;
      /** The request that the run began with. */
      objective?: string;
    };
  }
  interface Events {
    'turn.started': { origin: TurnOrigin; text: string };
    /** The agent is at work with no prompt seen: the client had queued one, or a Stop hook of the user's kept it going. */
    'turn.reopened': object;
    'turn.ended': { how: TurnEnd; message: string };
    /** The conversation is back after an exit in mid-turn, and waits at its prompt. */
    'turn.recovered': object;
    'tool.started': { call: ClassifiedCall; approved: boolean };
    'objective.set': { objective: string };
  }
  interface JournalEntries {
    prompt: { origin: TurnOrigin; excerpt: string };
    turn: { how: TurnEnd; startedAt: number; excerpt: string };
    tool: {
      id: string;
      tool: string;
      action: ToolAction['kind'];
      summary: string;
      outcome: 'ok' | 'failed' | 'refused';
      /** The error, or what the agent was told about a refusal. */
      detail?: string;
      durationMs?: number;
      subagentId?: string;
    };
  }
}

type Turn = Slices['turn'];

const maxMessageLength = 4000;
const reportsWithin = 5 * second;

const describeCall = ({ id, tool, action, summary, subagentId }: ClassifiedCall) =>
  ({ kind: 'tool', id, tool, action: action.kind, summary, subagentId }) as const;

/** A failed command's first line has its exit code, and its last lines usually say why. */
function gistOfFailure(output: string): string {
  const [first = '', ...rest] = mask(output).trim().split('\n');
  const ending = rest.join(' ').replaceAll(/\s+/g, ' ');
  return excerpt(ending.length > 200 ? `${excerpt(first, 90)} …${ending.slice(-200).toWellFormed()}` : output, 300);
}

function endTurn(state: Turn, how: TurnEnd, message: string, ctx: Context): void {
  const startedAt = state.current?.startedAt ?? ctx.now;
  const origin = state.current?.origin;
  state.current = undefined;
  state.unconfirmedEnd = undefined;
  state.calls = state.calls.filter(({ subagentId }) => subagentId);
  state.last = { how, at: ctx.now, message: message.slice(-maxMessageLength), origin };
  ctx.emit({ type: 'turn.ended', how, message });
  ctx.record({ kind: 'turn', how, startedAt, excerpt: excerpt(message, 300) });
}

function confirmEnd(state: Turn, _event: object, ctx: Context): void {
  state.unconfirmedEnd &&= undefined;
  if (state.current?.ending) endTurn(state, 'done', state.current.ending.message, ctx);
}

function reopen(state: Turn, ctx: Context): void {
  if (state.current?.ending) state.current.ending = undefined;
  if (state.current) return;
  state.current = { origin: 'user', startedAt: ctx.now };
  ctx.emit({ type: 'turn.reopened' });
}

function loseProcess(state: Turn, _event: object, ctx: Context): void {
  if (state.current) endTurn(state, 'exited', '', ctx);
  state.unconfirmedEnd &&= undefined;
  state.calls = [];
  state.background = [];
}

function endTask(state: Turn, { id }: { id: string }, ctx: Context): void {
  const task = state.background.find((running) => running.id === id);
  if (task) task.reportBy = ctx.now + reportsWithin;
  state.calls = state.calls.filter(({ subagentId }) => subagentId !== id);
}

export const turn: Feature<'turn'> = {
  name: 'turn',
  initial: { calls: [], background: [] },
  on: {
    'run.created'(state, { prompt }) {
      state.objective = prompt;
    },
    'objective.set'(state, { objective }) {
      state.objective = objective;
    },
    'prompt.submitted'(_state, { gate, origin }, ctx) {
      // Claude Code describes the environment to a mod's prompt only after its first tool call.
      if (origin !== 'sentinel' || currentContext(ctx.run)?.prompted) return;
      ctx.emit({ type: 'gate.amend', gate, context: whereYouAre(ctx.run.process.root ?? ctx.run.project) });
    },
    'tool.requested'(state, { call }, ctx) {
      if (!call.subagentId) reopen(state, ctx);
    },
    'gate.closed'(state, { request, answer }, ctx) {
      if (request.type === 'tool.requested' && answer.outcome === 'denied') {
        ctx.record({ ...describeCall(request.call), outcome: 'refused', detail: answer.reason });
      }
      if (!wentThrough(answer)) return;
      if (request.type === 'prompt.submitted') {
        const { origin, text } = request;
        state.current ??= { origin, startedAt: ctx.now };
        if (origin === 'user') state.objective ??= text;
        ctx.emit({ type: 'turn.started', origin, text });
        ctx.record({ kind: 'prompt', origin, excerpt: excerpt(text, 300) });
        ctx.persist();
      } else if (request.type === 'tool.requested') {
        state.calls.push(request.call);
        ctx.emit({ type: 'tool.started', call: request.call, approved: answer.outcome === 'allowed' });
      } else if (request.type === 'turn.ending' && answer.context.length === 0) {
        const { gate, message, isProvisional } = request;
        if (state.current && isProvisional && !answer.endsAtOnce) state.current.ending = { gate, message };
        else endTurn(state, 'done', message, ctx);
        if (!state.current && isProvisional && !answer.halts) state.unconfirmedEnd = gate;
      }
    },
    'tool.finished'(state, { call, ok, output, durationMs }, ctx) {
      state.calls = state.calls.filter(({ id }) => id !== call.id);
      const detail = ok ? undefined : gistOfFailure(output);
      ctx.record({ ...describeCall(call), outcome: ok ? 'ok' : 'failed', detail, durationMs });
    },
    'tool.refused'(state, { call, reason }, ctx) {
      state.calls = state.calls.filter(({ id }) => id !== call.id);
      ctx.record({ ...describeCall(call), outcome: 'refused', detail: excerpt(reason, 300) });
    },
    'tools.settled'(state, { callIds }) {
      if (state.calls.length > 0) state.calls = state.calls.filter(({ id }) => !callIds.includes(id));
    },
    'turn.ending'(state, { background }, ctx) {
      reopen(state, ctx);
      state.background = background;
    },
    'turn.over': confirmEnd,
    'subagent.started'(state, { id }) {
      const woken = state.background.find((task) => task.id === id);
      if (!woken) return;
      woken.endless = false;
      woken.reportBy = undefined;
    },
    'background.finished': endTask,
    'subagent.stopped': endTask,
    'turn.failed': (state, { message }, ctx) => endTurn(state, 'failed', message, ctx),
    'turn.interrupted': (state, _event, ctx) => endTurn(state, 'interrupted', '', ctx),
    'agent.exited': loseProcess,
    'app.restarted': loseProcess,
    'context.started'(state, { source }, ctx) {
      if (source === 'clear') state.current = undefined;
      if (state.last?.how !== 'exited') return;
      state.last = undefined;
      if (source === 'resume') ctx.emit({ type: 'turn.recovered' });
    },
  },
  settle(state, ctx) {
    const awaited = state.background.filter(({ reportBy }) => !ctx.reached(reportBy));
    if (awaited.length < state.background.length) state.background = awaited;
  },
  status(run) {
    if (run.turn.current) {
      return { state: 'working', activity: describeActivity(run.turn.calls.filter(({ subagentId }) => !subagentId)) };
    }
    return finiteBackground(run).length > 0
      ? { state: 'working', activity: phrase('Waiting for background work') }
      : undefined;
  },
};

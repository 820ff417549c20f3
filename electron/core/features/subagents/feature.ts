import type { Context, Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { subagentOverTotal, subagentsBusy, subagentsOff, subagentsSpent } from '../../prompts/guard';
import type { ToolCall } from '../../run/agent/tool-call';
import { isExempt } from '../../run/calls/exempt';
import { undecidedCalls } from '../../run/calls/requests';
import { refuse } from '../../run/calls/verdicts';
import { wentThrough } from '../../run/gates/feature';
import { notify } from '../../run/notices/feature';
import type { Settings } from '../../settings/schema';

interface Subagent {
  /** The call that launched it. A workflow's agents have none. */
  callId?: string;
  /** Known once it has started. */
  id?: string;
  /** Its place among all that the run has started, from 1. */
  number: number;
  agentType: string;
  description?: string;
  model?: string;
  startedAt: number;
  background?: boolean;
  latest?: { tool: string; summary: string };
}

interface Subagents {
  live: Subagent[];
  started: number;
}

declare module '../../engine/types' {
  interface Slices {
    subagents: Subagents;
  }
}

const maxLive = 500;

/** A workflow takes no place itself; its agents are counted as they appear. */
const takesPlace = ({ action }: ToolCall): boolean => action.kind === 'agent' && action.agentType !== 'workflow';

const totalReached = (n: number): Phrase => phrase('The run has reached its subagent limit of {{n}}', { n });

function objection(live: number, started: number, settings: Settings): { reason: Phrase; told: string } | undefined {
  const { 'subagents.mode': mode, 'subagents.limit': limit, 'subagents.total': total } = settings;
  if (mode === 'off') return { reason: phrase('Subagents are off'), told: subagentsOff };
  if (total !== null && started >= total) return { reason: totalReached(total), told: subagentsSpent(total) };
  if (mode !== 'limit' || live < limit) return undefined;
  return { reason: phrase('Subagents are limited to {{n}} at once', { n: limit }), told: subagentsBusy(limit) };
}

function add(state: Subagents, agent: Omit<Subagent, 'number' | 'startedAt'>, ctx: Context): void {
  state.live.push({ ...agent, number: ++state.started, startedAt: ctx.now });
  if (state.live.length > maxLive) state.live.shift();
}

function remove(state: Subagents, isOver: (agent: Subagent) => boolean): void {
  const over = state.live.filter(isOver);
  if (over.length === 0) return;
  state.started -= over.filter(({ id, background }) => !id && !background).length;
  state.live = state.live.filter((agent) => !over.includes(agent));
}

const removeOne = (state: Subagents, { id }: { id: string }): void => remove(state, (agent) => agent.id === id);
const removeAll = (state: Subagents): void => remove(state, () => true);

/** Counts subagents from their launch, since parallel calls all pass their gates before the first agent starts. */
export const subagents: Feature<'subagents'> = {
  name: 'subagents',
  initial: { live: [], started: 0 },
  on: {
    'tool.requested'(state, request, ctx) {
      const { call } = request;
      const agent = call.subagentId && state.live.find(({ id }) => id === call.subagentId);
      if (!agent) return;
      agent.latest = { tool: call.tool, summary: excerpt(call.summary) };
      const total = ctx.settings['subagents.total'];
      if (total === null || agent.callId || agent.number <= total || isExempt(call, ctx)) return;
      refuse(ctx, request, { category: 'subagent', reason: totalReached(total), told: subagentOverTotal });
      notify(
        ctx,
        'warning',
        phrase('The subagent limit of {{n}} was passed, so the later ones are being stopped.', { n: total }),
      );
    },
    'gate.closed'(state, { request, answer }, ctx) {
      if (request.type !== 'tool.requested' || !wentThrough(answer) || !takesPlace(request.call)) return;
      const { id: callId, action } = request.call;
      if (action.kind !== 'agent') return;
      const { agentType, description, model } = action;
      add(state, { callId, agentType, description: excerpt(description), model: answer.model ?? model }, ctx);
    },
    'subagent.started'(state, { id, agentType }, ctx) {
      if (state.live.some((agent) => agent.id === id)) return;
      const expected = state.live.filter((agent) => !agent.id);
      const launched = expected.find((agent) => agent.agentType === agentType) ?? expected[0];
      if (launched) launched.id = id;
      else add(state, { id, agentType, background: true }, ctx);
    },
    'tool.finished'(state, { call, ok, backgroundId }) {
      const agent = state.live.find(({ callId }) => callId === call.id);
      if (!agent) return;
      if (!ok) return remove(state, ({ callId }) => callId === call.id);
      if (!backgroundId) return;
      agent.background = true;
      // A start does not name its call, so parallel launches may have been paired the wrong way round.
      const other = state.live.find(({ id }) => id === backgroundId);
      if (!other || other === agent) return;
      [agent.id, other.id, agent.latest, other.latest] = [other.id, agent.id, other.latest, agent.latest];
    },
    'tools.settled': (state, { callIds }) =>
      remove(state, ({ callId = '', background }) => !background && callIds.includes(callId)),
    'turn.ending'(state, { background }) {
      if (!background.some(({ kind }) => kind === 'subagent')) removeAll(state);
    },
    'turn.interrupted': (state) => remove(state, ({ background }) => !background),
    'subagent.stopped': removeOne,
    'background.finished': removeOne,
    'agent.exited': removeAll,
    'app.restarted': removeAll,
  },
  settle(state, ctx) {
    let ahead = 0;
    for (const request of undecidedCalls(ctx.run)) {
      if (request.type !== 'tool.requested' || request.call.action.kind !== 'agent') continue;
      const against = objection(state.live.length + ahead, state.started + ahead, ctx.settings);
      if (against) refuse(ctx, request, { category: 'subagent', ...against });
      else if (takesPlace(request.call)) ahead++;
    }
  },
};

import type { Context, Feature, Tagged } from '../../engine/types';
import type { AgentName, GateRequests } from '../agent/events';

/** Besides the agent's waits, a launch is a gate: features may hold it or choose its model. */
interface Requests extends GateRequests {
  'launch.requested': { gate: string; agent: AgentName; model?: string; fresh: boolean };
}
export type GateRequest = Tagged<Requests>;

export interface Amendments {
  /** Text for the model. On `turn.ending` it keeps the turn going. */
  context: string[];
  model?: string;
  agent?: AgentName;
  fresh?: boolean;
  /** On `turn.ending`: the turn ends, even if one of the user's own hooks would keep it going. */
  halts?: boolean;
  /** On `turn.ending`: the turn counts as ended at once, without waiting to see what those hooks do. */
  endsAtOnce?: boolean;
}

export interface GateAnswer extends Amendments {
  /** `allowed` passes on the user's own answer to this very request; `passed` leaves the agent's flow as it is. */
  outcome: 'passed' | 'allowed' | 'denied' | 'abandoned';
  reason?: string;
}

interface Gate extends Amendments {
  request: GateRequest;
  holders: string[];
  approved?: boolean;
  denial?: string;
}

declare module '../../engine/types' {
  interface Slices {
    gates: Record<string, Gate>;
  }
  interface Events {
    'launch.requested': Requests['launch.requested'];
    'gate.hold': { gate: string; by: string };
    'gate.release': { gate: string; by: string; approved?: boolean };
    /** `reason` is for the model. */
    'gate.deny': { gate: string; reason: string };
    'gate.amend': { gate: string; context?: string } & Omit<Amendments, 'context'>;
    /** Nobody waits for the answer any more. */
    'gate.abandon': { gate: string };
    'gate.closed': { request: GateRequest; answer: GateAnswer };
  }
  interface Effects {
    'gate.answer': { gate: string; answer: GateAnswer };
  }
}

type Gates = Record<string, Gate>;

function open(state: Gates, request: { gate: string }): void {
  state[request.gate] = { request: request as GateRequest, holders: [], context: [] };
}

function close(state: Gates, gate: Gate, outcome: GateAnswer['outcome'], ctx: Context): void {
  const { request, context, model, agent, fresh, halts, endsAtOnce, denial } = gate;
  const answer = { outcome, reason: denial, context, model, agent, fresh, halts, endsAtOnce };
  delete state[request.gate];
  ctx.effect({ type: 'gate.answer', gate: request.gate, answer });
  ctx.emit({ type: 'gate.closed', request, answer });
}

function abandonAll(state: Gates, _event: object, ctx: Context): void {
  for (const gate of Object.values(state)) close(state, gate, 'abandoned', ctx);
}

/** The arbiter: it merges all features' answers to one request. A denial beats a hold, and a hold beats silence. */
export const gates: Feature<'gates'> = {
  name: 'gates',
  initial: {},
  on: {
    'prompt.submitted': open,
    'tool.requested': open,
    'permission.requested': open,
    'form.requested': open,
    'tools.settled': open,
    'turn.ending': open,
    'compaction.requested': open,
    'context.compacted': open,
    'model.switching': open,
    'launch.requested': open,
    'gate.hold'(state, { gate, by }) {
      state[gate]?.holders.push(by);
    },
    'gate.release'(state, { gate: id, by, approved }) {
      const gate = state[id];
      if (!gate) return;
      gate.holders = gate.holders.filter((holder) => holder !== by);
      gate.approved ||= approved;
    },
    'gate.deny'(state, { gate: id, reason }) {
      const gate = state[id];
      if (gate) gate.denial ??= reason;
    },
    'gate.amend'(state, { gate: id, context, model, agent, fresh, halts, endsAtOnce }) {
      const gate = state[id];
      if (!gate) return;
      if (context) gate.context.push(context);
      gate.model = model ?? gate.model;
      gate.agent = agent ?? gate.agent;
      gate.fresh = fresh ?? gate.fresh;
      gate.halts = halts ?? gate.halts;
      gate.endsAtOnce = endsAtOnce ?? gate.endsAtOnce;
    },
    'gate.abandon'(state, { gate: id }, ctx) {
      const gate = state[id];
      if (gate) close(state, gate, 'abandoned', ctx);
    },
    'agent.exited': abandonAll,
    'app.restarted': abandonAll,
  },
  settle(state, ctx) {
    for (const gate of Object.values(state)) {
      if (gate.denial !== undefined) close(state, gate, 'denied', ctx);
      else if (gate.holders.length === 0) close(state, gate, gate.approved ? 'allowed' : 'passed', ctx);
    }
  },
};

export const wentThrough = ({ outcome }: GateAnswer): boolean => outcome === 'passed' || outcome === 'allowed';

import type { Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import { wentThrough } from '../../run/gates/feature';
import { tierFor, type Work } from './strategies';

declare module '../../engine/types' {
  interface Slices {
    subagentRouter: { routable: string[] };
  }
}

const kinds = new Map<string, Work>([
  ['Explore', 'explore'],
  ['Plan', 'plan'],
]);

/** A subagent starts with no cache, so its model is free to choose. */
export const subagentRouter: Feature<'subagentRouter'> = {
  name: 'subagentRouter',
  initial: { routable: [] },
  on: {
    'models.surveyed'(state, { routableAgents }) {
      state.routable = routableAgents;
    },
    'tool.requested'({ routable }, { gate, call: { action } }, ctx) {
      if (action.kind !== 'agent' || action.model || !routable.includes(action.agentType)) return;
      const model = tierFor(kinds.get(action.agentType) ?? 'other', ctx.settings);
      if (model && ctx.run.process.target.agent === 'claude') ctx.emit({ type: 'gate.amend', gate, model });
    },
    'gate.closed'(_state, { request, answer }, ctx) {
      if (request.type !== 'tool.requested' || request.call.action.kind !== 'agent') return;
      if (!answer.model || !wentThrough(answer)) return;
      const { agentType: type, description } = request.call.action;
      const reason = phrase('A subagent of type {{type}}, with no model named', { type });
      ctx.record({ kind: 'route', model: answer.model, subagent: excerpt(description) || type, reason });
    },
  },
};

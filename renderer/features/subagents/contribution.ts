import { type Contribution, load } from '../../shell/slots';
import { SubagentCount } from './subagent-count';

export const contribution: Contribution = {
  band: [{ order: 60, Component: SubagentCount }],
  activity: [
    { order: 5, Component: load(() => import('./subagent-list'), 'SubagentList') },
    { order: 80, Component: load(() => import('./past-subagents'), 'PastSubagents') },
  ],
};

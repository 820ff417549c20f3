import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  activity: [
    { order: 0, Component: load(() => import('./attention'), 'Attention') },
    { order: 90, Component: load(() => import('./tool-calls'), 'ToolCalls') },
  ],
};

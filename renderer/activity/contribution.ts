import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  activity: [
    { order: 0, Component: load(() => import('./attention'), 'Attention') },
    { order: 90, Component: load(() => import('./tool-calls'), 'ToolCalls') },
  ],
};

import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  context: [
    { order: 5, Component: load(() => import('./context-chart'), 'ContextChart') },
    { order: 6, Component: load(() => import('./handoff-notes'), 'HandoffNotes') },
  ],
};

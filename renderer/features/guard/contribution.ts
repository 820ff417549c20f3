import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  guardrails: [
    { order: 5, Component: load(() => import('./permit'), 'Permit') },
    { order: 10, Component: load(() => import('./try-command'), 'TryCommand') },
    { order: 20, Component: load(() => import('./grants'), 'Grants') },
    { order: 30, Component: load(() => import('./verdicts'), 'Verdicts') },
  ],
};

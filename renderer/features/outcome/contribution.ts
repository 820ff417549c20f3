import { type Contribution, load } from '../../shell/slots';

const OutcomeBlock = load(() => import('./outcome-block'), 'OutcomeBlock');

export const contribution: Contribution = {
  runPage: [{ order: 5, Component: OutcomeBlock }],
  overview: [{ order: 5, Component: OutcomeBlock }],
};

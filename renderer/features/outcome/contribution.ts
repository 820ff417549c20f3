import { type Contribution, load } from '../../shell/slots';

const OutcomeBlock = load(() => import('./outcome-block'), 'OutcomeBlock');

export const contribution: Contribution = {
  runPage: [{ order: 5, Component: OutcomeBlock }],
  reviewAside: [{ order: 10, Component: OutcomeBlock }],
  cardDetail: [{ order: 20, Component: load(() => import('./card-outcome'), 'CardOutcome') }],
  overview: [{ order: 5, Component: OutcomeBlock }],
};

import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  operations: [{ order: 15, Component: load(() => import('./decisions-block'), 'DecisionsBlock') }],
};

import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  operations: [{ order: 15, Component: load(() => import('./decisions-block'), 'DecisionsBlock') }],
};

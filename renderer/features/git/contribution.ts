import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  overview: [{ order: 50, Component: load(() => import('./branch'), 'Branch') }],
};

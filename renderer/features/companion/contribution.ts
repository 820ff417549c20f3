import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  lane: [{ order: 0, Component: load(() => import('./lane'), 'Lane') }],
  pages: { pet: load(() => import('./pet'), 'Pet') },
};

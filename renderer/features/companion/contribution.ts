import { type Contribution, load } from '../../shell/slots';
import { Lane } from './lane';

export const contribution: Contribution = {
  lane: [{ order: 0, Component: Lane }],
  pages: { pet: load(() => import('./pet'), 'Pet') },
};

import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { card: load(() => import('./card-page'), 'CardPage') },
};

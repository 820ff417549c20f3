import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { card: load(() => import('./card-page'), 'CardPage') },
};

import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { session: load(() => import('./session-page'), 'SessionPage') },
};

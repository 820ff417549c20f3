import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { 'new-session': load(() => import('./new-session-page'), 'NewSessionPage') },
};

import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { 'new-session': load(() => import('./new-session-page'), 'NewSessionPage') },
};

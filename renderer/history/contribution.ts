import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { history: load(() => import('./history-page'), 'HistoryPage') },
};

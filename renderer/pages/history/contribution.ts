import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { history: load(() => import('./history-page'), 'HistoryPage') },
};

import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { dashboard: load(() => import('./dashboard-page'), 'DashboardPage') },
};

import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { dashboard: load(() => import('./dashboard-page'), 'DashboardPage') },
};

import { t } from '@core/view';
import { History } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  home: {
    history: {
      Component: load(() => import('./history-page'), 'HistoryPage'),
      link: { order: 30, label: () => t('History'), icon: History },
    },
  },
};

import { t } from '@core/view';
import { Sunrise } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  home: {
    report: {
      Component: load(() => import('./report-page'), 'ReportPage'),
      link: { order: 20, label: () => t('Report'), icon: Sunrise },
    },
  },
};

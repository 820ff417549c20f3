import { t } from '@core/view';
import { Settings } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  home: {
    settings: {
      Component: load(() => import('./settings-page'), 'SettingsPage'),
      link: { order: 90, label: () => t('Settings'), icon: Settings },
    },
  },
};

import { t } from '@core/view';
import { Moon } from 'lucide-react';
import type { Contribution } from '../../shell/slots';
import { useMirror } from '../../state/mirror';
import { AwayMark, AwayToggle, setAway } from './away';

export const contribution: Contribution = {
  dashboardHeader: [{ order: 10, Component: AwayToggle }],
  band: [{ order: 5, Component: AwayMark }],
  actions() {
    const { away } = useMirror.getState().world;
    return [{ label: away ? t('Turn away mode off') : t('Turn away mode on'), icon: Moon, run: () => setAway(!away) }];
  },
};

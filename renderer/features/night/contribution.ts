import { t } from '@core/view';
import { MoonStar } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { useMirror } from '../../state/mirror';
import { NightButton, NightIcon, showNight } from './night-button';

export const contribution: Contribution = {
  home: { night: { Component: load(() => import('./night-sheet'), 'NightSheet') } },
  sidebar: [{ order: 10, Component: NightButton }],
  dashboardHeader: [{ order: 5, Component: NightIcon }],
  actions: () => [
    {
      label: useMirror.getState().world.night ? t('End the night…') : t('Start the night…'),
      icon: MoonStar,
      run: showNight,
    },
  ],
};

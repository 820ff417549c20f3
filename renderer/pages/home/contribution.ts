import { t } from '@core/view';
import { Inbox } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { home: load(() => import('./home-page'), 'HomePage') },
  home: {
    inbox: {
      Component: load(() => import('./inbox-page'), 'InboxPage'),
      link: { order: 0, label: () => t('Inbox'), icon: Inbox, Count: load(() => import('./sidebar'), 'WaitingCount') },
    },
    run: { Component: load(() => import('./run-page'), 'RunPage') },
  },
  runPageAside: [{ order: 20, Component: load(() => import('../../features/git/branch'), 'Branch') }],
};

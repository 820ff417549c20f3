import { t } from '@core/view';
import { ListPlus } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { send } from '../../state/call';
import { QueueBandItem, QueueLine } from './queue-count';

export const contribution: Contribution = {
  band: [{ order: 50, Component: QueueBandItem }],
  runCard: [{ order: 15, Component: QueueLine }],
  operations: [{ order: 10, Component: load(() => import('./queue-block'), 'QueueBlock') }],
  runPage: [{ order: 30, Component: load(() => import('./queue-block'), 'QueueBlock') }],
  pages: { 'quick-add': load(() => import('./quick-add'), 'QuickAdd') },
  actions: ({ runId }) => [
    {
      label: t('Add to a queue'),
      icon: ListPlus,
      run: () => send('window.show', { name: 'quick-add', runId }),
    },
  ],
};

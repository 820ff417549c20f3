import { t } from '@core/view';
import { AlarmClock } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';

export const contribution: Contribution = {
  operations: [{ order: 40, Component: load(() => import('./watchers-block'), 'WatchersBlock') }],
  actions: ({ runId }) =>
    runId ? [{ label: t('Set a wake-up'), icon: AlarmClock, run: () => raiseIntent('panel:operations') }] : [],
};

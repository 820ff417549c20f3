import { nextReview, t } from '@core/view';
import { FileDiff, FileInput, ListChecks, Plus } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { goTo } from '../../state/route';
import { allTasks } from './backlog';
import { openDialog } from './route';

const TaskBlock = load(() => import('./in-review'), 'TaskBlock');

export const contribution: Contribution = {
  home: {
    tasks: {
      Component: load(() => import('./tasks-page'), 'TasksPage'),
      link: {
        order: 10,
        label: () => t('Tasks'),
        icon: ListChecks,
        Count: load(() => import('./tasks-glance'), 'WaitingTasks'),
      },
    },
  },
  dashboard: [{ order: 0, Component: load(() => import('./tasks-glance'), 'TasksGlance') }],
  reviewActions: [{ order: 10, Component: load(() => import('./in-review'), 'ReviewActions') }],
  reviewAside: [{ order: 5, Component: TaskBlock }],
  runPageAside: [{ order: 5, Component: TaskBlock }],
  actions() {
    const next = nextReview(allTasks());
    return [
      { label: t('New task'), icon: Plus, run: () => openDialog('add') },
      { label: t('Import a list'), icon: FileInput, run: () => openDialog('import') },
      ...(next ? [{ label: t('Next review'), icon: FileDiff, run: () => goTo(next) }] : []),
    ];
  },
};

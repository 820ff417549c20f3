import { reviewRoute, t } from '@core/view';
import { FileDiff } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { useMirror } from '../../state/mirror';
import { goTo } from '../../state/route';

export const contribution: Contribution = {
  home: { review: { Component: load(() => import('./review-page'), 'ReviewPage'), fullWidth: true } },
  runPageHeader: [{ order: 10, Component: load(() => import('./review-button'), 'ReviewButton') }],
  cardDetail: [{ order: 10, Component: load(() => import('./outgoing-commits'), 'OutgoingCommits') }],
  actions: ({ runId }) =>
    Object.values(useMirror.getState().runs)
      .filter(({ id, workspace }) => (runId ? id === runId : workspace.changedFiles > 0))
      .map(({ id, summary }) => ({
        label: t('Review the changes'),
        detail: runId ? undefined : summary.name,
        icon: FileDiff,
        run: () => goTo(reviewRoute(id)),
      })),
};

import { type Contribution, load } from '../../shell/slots';
import { useMirror } from '../../state/mirror';
import { handoffActions } from './actions';
import { HandoffBanner } from './handoff-banner';

export const contribution: Contribution = {
  banners: [{ order: 10, Component: HandoffBanner }],
  context: [{ order: 0, Component: load(() => import('./autopilot-block'), 'AutopilotBlock') }],
  actions({ runId = '' }) {
    const run = useMirror.getState().runs[runId];
    return run ? handoffActions(run) : [];
  },
};

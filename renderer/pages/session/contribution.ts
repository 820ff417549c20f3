import type { Contribution } from '../../shell/slots';
import { ContextFigure, CostFigure, ModelFigure, PlanFigures } from './figures';
import { runActions } from './run-actions';
import { SessionPage } from './session-page';
import { Warnings } from './warnings';

export const contribution: Contribution = {
  // Not loaded late like other pages: each further round of files would hold up the terminal.
  pages: { session: SessionPage },
  band: [
    { order: 10, Component: ContextFigure },
    { order: 30, Component: CostFigure },
    { order: 40, Component: PlanFigures },
    { order: 90, Component: ModelFigure },
  ],
  banners: [{ order: 20, Component: Warnings }],
  actions: ({ runId }) => (runId ? runActions(runId) : []),
};

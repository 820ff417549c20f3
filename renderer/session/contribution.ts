import { type Contribution, load } from '../app/slots';
import { ContextFigure, CostFigure, ModelFigure, PlanFigures } from './figures';
import { runActions } from './run-actions';
import { Warnings } from './warnings';

export const contribution: Contribution = {
  pages: { session: load(() => import('./session-page'), 'SessionPage') },
  band: [
    { order: 10, Component: ContextFigure },
    { order: 30, Component: CostFigure },
    { order: 40, Component: PlanFigures },
    { order: 90, Component: ModelFigure },
  ],
  banners: [{ order: 20, Component: Warnings }],
  actions: ({ runId }) => (runId ? runActions(runId) : []),
};

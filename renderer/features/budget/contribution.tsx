import { type Contribution, load, type RunProps } from '../../shell/slots';
import { useRun, useWorld } from '../../state/mirror';

const BudgetBanner = load(() => import('./budget-banner'), 'BudgetBanner');
const SharedBudget = load(() => import('./shared-budget'), 'SharedBudget');

const WhileStopped = ({ runId }: RunProps) =>
  useRun(runId, ({ budget }) => budget.stop !== undefined) && <BudgetBanner runId={runId} />;
const WhileShared = () => useWorld('sharedSpending') && <SharedBudget />;

export const contribution: Contribution = {
  banners: [{ order: 14, Component: WhileStopped }],
  operations: [{ order: 50, Component: load(() => import('./budget-block'), 'BudgetBlock') }],
  runCard: [{ order: 20, Component: load(() => import('./budget-line'), 'BudgetLine') }],
  dashboard: [{ order: 20, Component: WhileShared }],
};

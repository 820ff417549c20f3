import { budgetId, describeGauge, goOnLabel, stopTitle, t, translate } from '@core/view';
import { Wallet } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';

export function BudgetBanner({ runId }: RunProps) {
  const gauge = useRun(runId, ({ budget, inbox, process }) =>
    process.phase !== 'running' || inbox.items.some(({ id }) => id === budgetId) ? undefined : budget.stop?.gauge,
  );
  if (!gauge) return null;
  const goOn = (
    <Button size="small" onClick={() => send('budget.goOn', { runId })}>
      {translate(goOnLabel(gauge))}
    </Button>
  );
  return (
    <Banner tone="warning" icon={Wallet} actions={goOn}>
      {t('{{title}}. {{reading}}.', { title: stopTitle(gauge), reading: describeGauge(gauge) })}
    </Banner>
  );
}

import { labelOf, readingOf, shareOf, spendingGauges, spendingOf, t, translate, warningShare } from '@core/view';
import { Wallet } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { BandItem } from '../../ui/figures';

/** The run's own limit that is nearest to being reached. */
export function BudgetLine({ runId }: RunProps) {
  const [spending, settings] = [useRun(runId, spendingOf), useRunSettings(runId)];
  const gauges = spending ? spendingGauges('budget', spending, settings) : [];
  const [nearest] = gauges.toSorted((a, b) => shareOf(b) - shareOf(a));
  if (!nearest) return null;
  const tone = shareOf(nearest) >= warningShare ? 'warning' : undefined;
  return (
    <BandItem label={t('Budget')} hint={translate(labelOf(nearest))} icon={Wallet} tone={tone}>
      {translate(readingOf(nearest))}
    </BandItem>
  );
}

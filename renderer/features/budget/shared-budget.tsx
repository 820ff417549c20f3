import { spendingGauges, t } from '@core/view';
import { send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { Group, Inline, Muted } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { GaugeList } from './gauge-list';

export function CountedSince({ since }: { since: number }) {
  return (
    <Inline spread>
      <Muted>{t('All runs are counted from {{time}}.', { time: formatTime(since, 'short') })}</Muted>
      <Button size="small" onClick={() => send('budget.reset', {})}>
        {t('Reset')}
      </Button>
    </Inline>
  );
}

export function SharedBudget() {
  const [shared, settings] = [useWorld('sharedSpending'), useSettings()];
  const gauges = shared ? spendingGauges('budget.all', shared, settings) : [];
  if (!shared || gauges.length === 0) return null;
  return (
    <Group title={t('Shared budget')}>
      <GaugeList gauges={gauges} />
      <CountedSince since={shared.since} />
    </Group>
  );
}

import { gaugesOf, minute, t } from '@core/view';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { attempt } from '../../state/call';
import { useNow } from '../../state/clock';
import { useRun, useWorld } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Group, Muted } from '../../ui/layout';
import { GaugeList } from './gauge-list';
import { CountedSince } from './shared-budget';
import styles from './budget.module.css';

const names = ['usd', 'hours', 'handoffs'] as const;

function OwnLimits({ runId }: RunProps) {
  const overrides = useRun(runId, (run) => run.overrides);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const labels = { usd: t('Dollars'), hours: t('Hours'), handoffs: t('Handoffs') };
  async function apply() {
    const values = Object.fromEntries(Object.entries(typed).map(([name, value]) => [name, value.trim() || 'default']));
    if (await attempt('budget.set', { runId, values })) setTyped({});
  }
  return (
    <form
      className={styles.limits}
      onSubmit={(event) => {
        event.preventDefault();
        void apply();
      }}
    >
      {names.map((name) => {
        const own = overrides?.[`budget.${name}`];
        return (
          <div key={name}>
            <Muted>{labels[name]}</Muted>
            <TextField
              label={labels[name]}
              value={typed[name] ?? (own === null ? 'none' : String(own ?? ''))}
              onChange={(value) => setTyped({ ...typed, [name]: value })}
            />
          </div>
        );
      })}
      <Button type="submit" disabled={Object.keys(typed).length === 0}>
        {t('Set')}
      </Button>
    </form>
  );
}

export function BudgetBlock({ runId }: RunProps) {
  const run = useRun(runId, (view) => view);
  const [settings, shared] = [useRunSettings(runId), useWorld('sharedSpending')];
  const now = useNow(run?.usage.plan && minute);
  if (!run) return null;
  return (
    <Group title={t('Budget')}>
      <GaugeList gauges={gaugesOf(run, settings, shared, now)} />
      {shared && <CountedSince since={shared.since} />}
      <OwnLimits runId={runId} />
      <Muted>{t('For this run alone. An empty box follows the settings below.')}</Muted>
    </Group>
  );
}

import {
  ceilingsOf,
  describePressure,
  formatDuration,
  formatPercent,
  type Reading,
  type Resource,
  resources,
  type Sample,
  t,
  translate,
} from '@core/view';
import { Flame } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { call } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { Badge } from '../../ui/figures';
import { Group, Muted } from '../../ui/layout';
import { Chart } from './chart';
import { history, spanOf } from './drawings';
import { Jobs } from './jobs';
import { useRevealed } from './reveal';
import { Shares } from './shares';
import { formatBytes, resourceName } from './words';
import styles from './governor.module.css';

function useHistory(latestAt: number | undefined): Sample[] {
  const [samples, setSamples] = useState<Sample[]>([]);
  useEffect(() => void call('load.history', {}).then(setSamples), [latestAt]);
  return samples;
}

function History({ resource, samples }: { resource: Resource; samples: Sample[] }) {
  const ceiling = ceilingsOf(useSettings())?.[resource];
  const isOver = useWorld('pressure')?.includes(resource) ?? false;
  const drawing = useMemo(() => history(samples, resource, ceiling, isOver), [samples, resource, ceiling, isOver]);
  const known = samples.flatMap((sample) => sample[resource] ?? []);
  const peak = formatPercent(known.length > 0 ? Math.max(...known) : undefined);
  return (
    <figure className={styles.history}>
      <figcaption>
        <Muted>{resourceName(resource)}</Muted>
        <strong data-tone={isOver ? 'warning' : undefined}>{formatPercent(samples.at(-1)?.[resource])}</strong>
        {ceiling !== undefined && <Muted>{t('ceiling {{percent}}', { percent: formatPercent(ceiling) })}</Muted>}
      </figcaption>
      <Chart drawing={drawing} className={styles.plot} />
      <Muted>{t('Peak {{peak}} in the last {{span}}', { peak, span: formatDuration(spanOf(samples)) })}</Muted>
    </figure>
  );
}

function details({ availableBytes, swapBytes, battery }: Partial<Reading> = {}): string {
  const charge = { percent: formatPercent(battery?.percent) };
  return [
    t('{{size}} available', { size: formatBytes(availableBytes) }),
    swapBytes !== undefined && t('{{size}} swapped', { size: formatBytes(swapBytes) }),
    battery && (battery.pluggedIn ? t('Plugged in, {{percent}}', charge) : t('On battery, {{percent}}', charge)),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function LoadGauge() {
  const figures = useWorld('load');
  const pressure = useWorld('pressure') ?? [];
  const ceilings = ceilingsOf(useSettings());
  const samples = useHistory(figures?.reading?.at);
  const histories = useRevealed();
  return (
    <Group title={t('Machine load')} actions={<Muted>{details(figures?.reading)}</Muted>} flush>
      <div ref={histories} className={styles.histories}>
        {pressure.length > 0 && (
          <output>
            <Badge tone="warning" icon={Flame}>
              {translate(describePressure(pressure))}
            </Badge>
          </output>
        )}
        {resources.map((resource) => (
          <History key={resource} resource={resource} samples={samples} />
        ))}
      </div>
      {figures && <Shares figures={figures} />}
      {figures && <Jobs figures={figures} capacity={ceilings?.heavyJobs} />}
    </Group>
  );
}

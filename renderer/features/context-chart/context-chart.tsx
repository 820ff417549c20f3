import { formatTokens, t, translate } from '@core/view';
import { useMemo } from 'react';
import type { RunProps } from '../../shell/slots';
import { unread, useJournal } from '../../state/journal';
import { useRun } from '../../state/mirror';
import { EmptyState } from '../../ui/feedback';
import { Group, Muted } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { chartKinds, type Mark, type Series, seriesOf } from './series';
import styles from './chart.module.css';

const percent = (share: number): string => `${share * 100}%`;

function describe({ entry, tokens }: Mark): string {
  const size = formatTokens(entry.tokens ?? tokens);
  if (entry.kind === 'handoff') return t('Handoff {{n}} at {{size}} tokens', { n: entry.number, size });
  return t('Cache rebuild of {{size}} tokens: {{cause}}. {{remedy}}', {
    size,
    cause: translate(entry.cause),
    remedy: translate(entry.remedy),
  });
}

function Plot({ series: { points, marks }, top, threshold }: { series: Series; top: number; threshold?: number }) {
  const y = (tokens: number): number => 1 - tokens / top;
  const line = points.map(({ x, tokens }) => `${x},${y(tokens)}`).join(' ');
  return (
    <svg className={styles.plot} aria-hidden>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none">
        <polygon className={styles.area} points={`0,1 ${line} 1,1`} />
        <polyline className={styles.line} points={line} />
      </svg>
      {threshold !== undefined && (
        <svg y={percent(y(threshold))}>
          <line className={styles.threshold} x2="100%" />
          <text y={-4} fill="currentColor">
            {t('Hand off at {{size}}', { size: formatTokens(threshold) })}
          </text>
        </svg>
      )}
      {marks.map((mark, index) => (
        <svg key={index} x={percent(mark.x)} y={percent(y(mark.tokens))} className={styles[mark.entry.kind]}>
          <title>{describe(mark)}</title>
          {mark.entry.kind === 'handoff' ? <circle r={4} /> : <path d="M0-5 5 4H-5Z" />}
        </svg>
      ))}
    </svg>
  );
}

export function ContextChart({ runId }: RunProps) {
  const entries = useJournal(runId, chartKinds);
  const series = useMemo(() => seriesOf(entries), [entries]);
  const { window = 0, handoffPercent } =
    useRun(runId, ({ usage, summary }) => ({ window: usage.window, handoffPercent: summary.handoffPercent })) ?? {};
  if (entries === unread) return null;
  if (!series) {
    return (
      <Group title={t('Context over the run')}>
        <EmptyState title={t('Nothing to chart yet')}>{t('The chart begins with the second response.')}</EmptyState>
      </Group>
    );
  }
  const top = Math.max(window, series.peak);
  const count = (kind: Mark['entry']['kind']): number => series.marks.filter(({ entry }) => entry.kind === kind).length;
  return (
    <Group
      title={t('Context over the run')}
      actions={<Muted>{t('Peak: {{size}}', { size: formatTokens(series.peak) })}</Muted>}
    >
      <figure className={styles.chart}>
        <div className={styles.scale} aria-hidden>
          <span>{formatTokens(top)}</span>
          <span>0</span>
        </div>
        <Plot series={series} top={top} threshold={handoffPercent && (handoffPercent / 100) * window} />
        <div className={styles.axis}>
          <time>{formatMoment(series.from)}</time>
          <time>{formatMoment(series.to)}</time>
        </div>
        <figcaption>
          <span data-mark="handoff">{t('Handoffs: {{n}}', { n: count('handoff') })}</span>
          <span data-mark="rebuild">{t('Cache rebuilds: {{n}}', { n: count('rebuild') })}</span>
          <ul className={styles.unseen}>
            {series.marks.map((mark, index) => (
              <li key={index}>{describe(mark)}</li>
            ))}
          </ul>
        </figcaption>
      </figure>
    </Group>
  );
}

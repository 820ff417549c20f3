import { baseName, type DailyCost, formatUsd, type PastRun, t } from '@core/view';
import { ChartColumn } from 'lucide-react';
import { type CSSProperties, useState } from 'react';
import { Segmented } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { Group } from '../../ui/layout';
import { formatDay } from '../../ui/moments';
import chart from '../../features/context-chart/chart.module.css';
import styles from './history.module.css';

/** One for each series colour; the last takes all other projects. */
const maxSeries = 4;

const sum = (costs: DailyCost[]): number => costs.reduce((total, { usd }) => total + usd, 0);
const colour = (rank: number) => ({ '--mark': `var(--series-${rank + 1})` }) as CSSProperties;

const lastDays = (count: number, today: number): number[] =>
  Array.from({ length: count }, (_, index) => new Date(today).setDate(new Date(today).getDate() - count + 1 + index));

function byProject(costs: DailyCost[]): { name: string; costs: DailyCost[] }[] {
  const projects = [...Map.groupBy(costs, ({ project }) => project)]
    .map(([project, own]) => ({ name: baseName(project), costs: own }))
    .toSorted((a, b) => sum(b.costs) - sum(a.costs));
  if (projects.length <= maxSeries) return projects;
  const others = projects.splice(maxSeries - 1);
  return [...projects, { name: t('Other projects'), costs: others.flatMap((other) => other.costs) }];
}

function Bars({ days, costs }: { days: number[]; costs: DailyCost[] }) {
  const projects = byProject(costs);
  const columns = days.map((day) => {
    const parts = projects.map((project) => sum(project.costs.filter((cost) => cost.day === day)));
    const words = projects.flatMap(({ name }, rank) => (parts[rank] ? `${name} ${formatUsd(parts[rank])}` : []));
    const tops = parts.map((_, rank) => parts.slice(0, rank + 1).reduce((a, b) => a + b));
    return { day, parts, tops, total: tops.at(-1) ?? 0, words: `${formatDay(day)}: ${words.join(', ')}` };
  });
  const top = Math.max(...columns.map(({ total }) => total));
  return (
    <figure className={chart.chart}>
      <div className={chart.scale} aria-hidden>
        <span>{formatUsd(top)}</span>
        <span>$0</span>
      </div>
      <svg
        className={`${chart.plot} ${styles.bars}`}
        viewBox={`0 0 ${days.length} 1`}
        preserveAspectRatio="none"
        aria-hidden
      >
        {columns.map(({ day, parts, tops, words }, index) => (
          <g key={day}>
            <title>{words}</title>
            {parts.map((usd, rank) => (
              <rect
                key={rank}
                style={colour(rank)}
                x={index + 0.14}
                width={0.72}
                y={1 - (tops[rank] ?? 0) / top}
                height={usd / top}
              />
            ))}
          </g>
        ))}
      </svg>
      <div className={chart.axis}>
        <time>{formatDay(days[0] ?? 0)}</time>
        <time>{formatDay(days.at(-1) ?? 0)}</time>
      </div>
      <figcaption>
        {projects.map((project, rank) => (
          <span key={rank} data-mark="project" style={colour(rank)}>
            {project.name} {formatUsd(sum(project.costs))}
          </span>
        ))}
        <ul className={chart.unseen}>
          {columns.map(({ day, total, words }) => total > 0 && <li key={day}>{words}</li>)}
        </ul>
      </figcaption>
    </figure>
  );
}

/** What the listed runs cost, so a search narrows the chart too. */
export function CostChart({ costs, runs }: { costs: DailyCost[]; runs: PastRun[] }) {
  const [span, setSpan] = useState('30');
  const [opened] = useState(() => new Date().setHours(0, 0, 0, 0));
  const days = lastDays(
    Number(span),
    costs.reduce((latest, { day }) => Math.max(latest, day), opened),
  );
  const listed = new Set(runs.map(({ id }) => id));
  const shown = costs.filter(({ runId, day }) => listed.has(runId) && days.includes(day));
  const spans = ['7', '30', '90'].map((n) => ({ value: n, label: t('{{n}} days', { n }) }));
  return (
    <Group
      title={t('Cost by day')}
      actions={<Segmented label={t('Period')} value={span} options={spans} onChange={setSpan} />}
    >
      {shown.length === 0 ? (
        <EmptyState icon={ChartColumn} title={t('No cost in this period')}>
          {t('Pick a longer one, or start a run.')}
        </EmptyState>
      ) : (
        <>
          <strong className={styles.total}>{formatUsd(sum(shown))}</strong>
          <Bars days={days} costs={shown} />
        </>
      )}
    </Group>
  );
}

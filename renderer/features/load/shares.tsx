import { formatPercent, type LoadFigures, t } from '@core/view';
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useMirror } from '../../state/mirror';
import { Muted } from '../../ui/layout';
import { Chart } from './chart';
import { bars } from './drawings';
import { formatBytes } from './words';
import styles from './governor.module.css';

/** Below this share of the CPU, the busiest process is no cause of anything. */
const busyPercent = 10;

/** The name of each run that has a process, by its id. The chart must not be redrawn whenever a run changes. */
const useRunningNames = (): Record<string, string> =>
  useMirror(
    useShallow(({ runs }) =>
      Object.fromEntries(
        Object.values(runs).flatMap(({ id, summary, process }) =>
          process.phase === 'running' ? [[id, summary.name]] : [],
        ),
      ),
    ),
  );

/** Each run's part of the machine, the busiest first. One chart lies across the rows. */
export function Shares({ figures: { shares } }: { figures: LoadFigures }) {
  const names = useRunningNames();
  const rows = useMemo(
    () =>
      Object.entries(shares)
        .flatMap(([id, share]) => (names[id] ? { id, name: names[id], ...share } : []))
        .toSorted((a, b) => (b.cpu ?? 0) - (a.cpu ?? 0)),
    [shares, names],
  );
  const drawing = useMemo(() => bars(rows.map(({ cpu }) => cpu ?? 0)), [rows]);
  if (rows.length === 0) return null;
  return (
    <div className={styles.shares}>
      <table aria-label={t('Each run’s share')}>
        <thead>
          <tr>
            <th>{t('Run')}</th>
            <th>{t('CPU')}</th>
            <th>{t('Memory')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, cpu, memoryBytes, busiest }) => (
            <tr key={id}>
              <th scope="row" title={name}>
                {name} {(cpu ?? 0) >= busyPercent && <Muted>· {busiest}</Muted>}
              </th>
              <td>{formatPercent(cpu)}</td>
              <td>{formatBytes(memoryBytes)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Chart drawing={drawing} className={styles.bars} />
    </div>
  );
}

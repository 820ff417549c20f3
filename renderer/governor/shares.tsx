import { baseName, formatPercent } from '@core/format';
import { t } from '@core/i18n';
import type { LoadFigures } from '@core/load/figures';
import { useRuns } from '../state/mirror';
import { Muted } from '../ui/layout';
import { Chart } from './chart';
import { bars } from './drawings';
import { formatBytes } from './words';
import styles from './governor.module.css';

/** Below this share of the CPU, the busiest process is no cause of anything. */
const busyPercent = 10;

/** Each run's part of the machine, the busiest first. One chart lies across the rows. */
export function Shares({ figures: { shares } }: { figures: LoadFigures }) {
  const rows = useRuns()
    .flatMap(({ id, project, process }) => {
      const share = process.phase === 'running' && shares[id];
      return share ? { id, project, ...share } : [];
    })
    .toSorted((a, b) => (b.cpu ?? 0) - (a.cpu ?? 0));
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
          {rows.map(({ id, project, cpu, memoryBytes, busiest }) => (
            <tr key={id}>
              <th scope="row">
                {baseName(project)} {(cpu ?? 0) >= busyPercent && <Muted>{busiest}</Muted>}
              </th>
              <td>{formatPercent(cpu)}</td>
              <td>{formatBytes(memoryBytes)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Chart drawing={bars(rows.map(({ cpu }) => cpu ?? 0))} className={styles.bars} />
    </div>
  );
}

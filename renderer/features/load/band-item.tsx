import { ceilingsOf, formatPercent, resources, t } from '@core/view';
import { Cpu, Flame } from 'lucide-react';
import { useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { BandItem, Meter } from '../../ui/figures';
import { revealGauge } from './reveal';
import { resourceName } from './words';
import styles from './governor.module.css';

export function LoadBandItem() {
  const reading = useWorld('load')?.reading;
  const pressure = useWorld('pressure') ?? [];
  if (!ceilingsOf(useSettings())) return null;
  const isOver = pressure.length > 0;
  return (
    <BandItem
      label={t('Machine load')}
      hint={t('CPU {{cpu}}, memory {{memory}}', {
        cpu: formatPercent(reading?.cpu),
        memory: formatPercent(reading?.memory),
      })}
      icon={isOver ? Flame : Cpu}
      tone={isOver ? 'warning' : undefined}
      onClick={revealGauge}
    >
      <span className={styles.pair}>
        {resources.map((resource) => (
          <Meter
            key={resource}
            label={resourceName(resource)}
            percent={reading?.[resource]}
            tone={pressure.includes(resource) ? 'warning' : 'neutral'}
          />
        ))}
      </span>
    </BandItem>
  );
}

import { t } from '@core/i18n';
import { ListOrdered } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { BandItem } from '../../ui/figures';
import styles from './queue.module.css';

function QueueCount({ runId, onClick }: RunProps & { onClick: () => void }) {
  const queue = useRun(runId, (run) => ({ n: run.queue.items.length, stopped: run.queue.stopped }));
  if (!queue?.n) return null;
  const { n, stopped } = queue;
  return (
    <BandItem label={t('Mission Queue')} icon={ListOrdered} tone={stopped && 'warning'} onClick={onClick}>
      {stopped ? t('{{n}} queued, stopped', { n }) : t('{{n}} queued', { n })}
    </BandItem>
  );
}

export const QueueBandItem = ({ runId }: RunProps) => (
  <QueueCount runId={runId} onClick={() => raiseIntent('panel:operations')} />
);

export const QueueLine = ({ runId }: RunProps) => (
  <div className={styles.onCard}>
    <QueueCount
      runId={runId}
      onClick={() => send('window.show', { name: 'session', runId, intent: 'panel:operations' })}
    />
  </div>
);

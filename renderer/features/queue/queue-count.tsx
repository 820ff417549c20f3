import { t } from '@core/view';
import { ListOrdered } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { showTerminal } from '../../state/route';
import { BandItem } from '../../ui/figures';

function QueueCount({ runId, onClick }: RunProps & { onClick: () => void }) {
  const queue = useRun(runId, (run) => ({ n: run.queue.items.length, stopped: run.queue.stopped }));
  if (!queue?.n) return null;
  const { n, stopped } = queue;
  return (
    <BandItem label={t('Messages')} icon={ListOrdered} tone={stopped && 'warning'} onClick={onClick}>
      {stopped ? t('{{n}} queued, stopped', { n }) : t('{{n}} queued', { n })}
    </BandItem>
  );
}

export const QueueBandItem = ({ runId }: RunProps) => (
  <QueueCount runId={runId} onClick={() => raiseIntent('panel:operations')} />
);

export const QueueLine = ({ runId }: RunProps) => (
  <QueueCount runId={runId} onClick={() => showTerminal(runId, 'panel:operations')} />
);

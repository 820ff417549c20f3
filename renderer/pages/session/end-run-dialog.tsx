import { t } from '@core/view';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { ConfirmDialog } from '../../ui/confirm-dialog';

export function EndRunDialog({ runId, onClose }: RunProps & { onClose: () => void }) {
  return (
    <ConfirmDialog
      open
      danger
      onOpenChange={onClose}
      title={t('End this run?')}
      description={t('The agent stops, along with anything it started. You can resume the run later.')}
      confirmLabel={t('End run')}
      onConfirm={() => send('run.stop', { runId })}
    />
  );
}

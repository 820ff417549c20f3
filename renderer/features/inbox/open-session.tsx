import { t } from '@core/view';
import { SquareTerminal } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { IconButton } from '../../ui/button';

export function OpenSession({ runId }: RunProps) {
  return (
    <IconButton
      size="small"
      icon={SquareTerminal}
      label={t('Open the terminal')}
      onClick={() => send('window.show', { name: 'session', runId })}
    />
  );
}

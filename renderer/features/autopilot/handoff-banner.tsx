import { t } from '@core/view';
import { ArrowRightLeft } from 'lucide-react';
import { ActionButtons } from '../../shell/action-buttons';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { Banner } from '../../ui/feedback';
import { postponements } from './actions';

export function HandoffBanner({ runId }: RunProps) {
  const handoff = useRun(runId, ({ renewal, summary }) => (summary.state === 'handoff' ? renewal.current : undefined));
  if (!handoff) return null;
  return (
    <Banner
      tone="accent"
      icon={ArrowRightLeft}
      actions={handoff.phase.name !== 'clearing' && <ActionButtons actions={postponements(runId)} />}
    >
      {handoff.context === 'keep' ? t('Saving the notes') : t('Handing off to a fresh context')}
    </Banner>
  );
}

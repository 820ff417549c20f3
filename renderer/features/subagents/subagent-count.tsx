import { t } from '@core/view';
import { Bot } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { BandItem } from '../../ui/figures';

export function SubagentCount({ runId }: RunProps) {
  const live = useRun(runId, ({ subagents }) => subagents.live.length);
  const settings = useRunSettings(runId);
  if (!live) return null;
  return (
    <BandItem label={t('Subagents at work')} icon={Bot} onClick={() => raiseIntent('panel:activity')}>
      {settings['subagents.mode'] === 'limit' ? `${live}/${settings['subagents.limit']}` : live}
    </BandItem>
  );
}

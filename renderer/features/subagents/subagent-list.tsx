import { excerpt, formatDuration, second, t } from '@core/view';
import { Bot } from 'lucide-react';
import { modelName } from '../../pages/session/figures';
import type { RunProps } from '../../shell/slots';
import { useNow } from '../../state/clock';
import { useRun } from '../../state/mirror';
import { Group, Muted, Row } from '../../ui/layout';
import { visibleText } from '../inbox/visible-text';

export function SubagentList({ runId }: RunProps) {
  const { live = [], started = 0 } = useRun(runId, ({ subagents }) => subagents) ?? {};
  const now = useNow(live.length > 0 ? second : undefined);
  if (live.length === 0) return null;
  return (
    <Group
      title={t('Subagents at work')}
      actions={<Muted>{t('{{n}} started in this run', { n: started })}</Muted>}
      flush
    >
      {live.map(({ callId, id, agentType, description, model, startedAt, latest }) => (
        <Row
          key={callId ?? id}
          icon={Bot}
          tone="info"
          title={visibleText(description || agentType)}
          detail={
            <>
              {agentType} · {model ? modelName(model) : t('default model')}
              <br />
              {latest ? visibleText(excerpt(`${latest.tool}: ${latest.summary}`, 60)) : t('No call yet')}
            </>
          }
        >
          <Muted>{formatDuration(now - startedAt)}</Muted>
        </Row>
      ))}
    </Group>
  );
}

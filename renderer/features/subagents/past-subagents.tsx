import { excerpt, t } from '@core/view';
import { Bot } from 'lucide-react';
import { useMemo } from 'react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { useRun } from '../../state/mirror';
import { Group, Muted, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { visibleText } from '../inbox/visible-text';

const shown = 5;

export function PastSubagents({ runId }: RunProps) {
  const live = useRun(runId, ({ subagents }) => subagents.live.map(({ callId }) => callId));
  const calls = useJournal(runId, ['tool']);
  const starts = useMemo(() => calls.filter(({ action, outcome }) => action === 'agent' && outcome === 'ok'), [calls]);
  const past = starts.filter(({ id }) => !live?.includes(id)).toReversed();
  if (past.length === 0) return null;
  const more = past.length > shown && <Muted>{t('Latest {{shown}} of {{n}}', { shown, n: past.length })}</Muted>;
  return (
    <Group title={t('Earlier subagents')} actions={more} flush>
      {past.slice(0, shown).map(({ id, summary, at }) => (
        <Row key={id} icon={Bot} title={visibleText(excerpt(summary))}>
          <Muted>{formatTime(at)}</Muted>
        </Row>
      ))}
    </Group>
  );
}

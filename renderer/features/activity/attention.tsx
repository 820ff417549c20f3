import { t, translate, troubles } from '@core/view';
import { useMemo } from 'react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Badge } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { Group, Muted } from '../../ui/layout';
import { CallDetail } from './call-detail';
import { outcomeLooks } from './outcomes';
import { useShortPaths } from './short-paths';

const shown = 5;

export function Attention({ runId }: RunProps) {
  const calls = useJournal(runId, ['tool']);
  const verdicts = useJournal(runId, ['verdict']);
  const shorten = useShortPaths(runId);
  const open = useMemo(() => troubles(calls), [calls]);
  if (open.length === 0) return null;
  const more = open.length > shown && <Muted>{t('Latest {{shown}} of {{n}}', { shown, n: open.length })}</Muted>;
  return (
    <Group title={t('Needs a look')} actions={more} flush>
      {open.slice(0, shown).map(({ latest, times }) => {
        const { tone, name } = outcomeLooks[latest.outcome];
        const reason = latest.outcome === 'refused' && verdicts.findLast(({ callId }) => callId === latest.id)?.reason;
        const badge = <Badge tone={tone}>{times > 1 ? `${name()} ×${times}` : name()}</Badge>;
        return (
          <Fold
            key={latest.id}
            title={<code>{shorten(latest.summary) || latest.tool}</code>}
            detail={reason ? translate(reason) : latest.detail}
            aside={badge}
          >
            <CallDetail call={latest} />
          </Fold>
        );
      })}
    </Group>
  );
}

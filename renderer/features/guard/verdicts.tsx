import { excerpt, referenceOf, t, translate, type VerdictOutcome } from '@core/view';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Badge } from '../../ui/figures';
import { Group, Muted, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import type { Tone } from '../../ui/tone';
import { visibleText } from '../inbox/visible-text';

const shown = 8;

const looks: Record<VerdictOutcome, { tone: Tone; name: () => string }> = {
  denied: { tone: 'danger', name: () => t('Denied') },
  allowed: { tone: 'neutral', name: () => t('Allowed') },
  declined: { tone: 'danger', name: () => t('Denied by you') },
  filed: { tone: 'warning', name: () => t('Left for approval') },
  withdrawn: { tone: 'neutral', name: () => t('Withdrawn') },
};

export function Verdicts({ runId }: RunProps) {
  const recent = useJournal(runId, ['verdict']).slice(-shown).toReversed();
  return (
    <Group title={t('Recent verdicts')} flush={recent.length > 0}>
      {recent.length === 0 && (
        <Muted>{t('Nothing has been stopped yet. Choose below what asks and what is denied.')}</Muted>
      )}
      {recent.map(({ at, callId, summary, reason, outcome }) => (
        <Row
          key={`${callId} ${outcome} ${at}`}
          title={<code>{visibleText(excerpt(summary, 80))}</code>}
          detail={`${formatTime(at)} · ${referenceOf(callId)} · ${translate(reason)}`}
        >
          <Badge tone={looks[outcome].tone}>{looks[outcome].name()}</Badge>
        </Row>
      ))}
    </Group>
  );
}

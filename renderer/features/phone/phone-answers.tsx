import { excerpt, t, translate } from '@core/view';
import { Smartphone } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Badge } from '../../ui/figures';
import { Group, Row } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';

export function PhoneAnswers({ runId }: RunProps) {
  const answers = useJournal(runId, ['question']).flatMap(({ at, title, fromPhone }) =>
    fromPhone ? [{ at, title, ...fromPhone }] : [],
  );
  if (answers.length === 0) return null;
  return (
    <Group title={t('Answered from the phone')} flush>
      {answers.toReversed().map(({ at, title, label, quote }, index) => (
        <Row
          key={answers.length - index}
          icon={Smartphone}
          title={quote ? <code>{quote}</code> : excerpt(translate(title), 200)}
          detail={formatMoment(at)}
        >
          <Badge>{excerpt(translate(label), 30)}</Badge>
        </Row>
      ))}
    </Group>
  );
}

import { excerpt, t } from '@core/view';
import { MessageCircleQuestionMark } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';

export function DecisionsBlock({ runId }: RunProps) {
  const open = useRun(runId, (run) => run.decisions.open) ?? [];
  if (open.length === 0) return null;
  return (
    <Group title={t('Decisions')} flush>
      {open.map(({ id, question, options }) => (
        <Row
          key={id}
          icon={MessageCircleQuestionMark}
          tone="warning"
          title={excerpt(question, 200)}
          detail={excerpt([id, ...options].join(' · '))}
        >
          <Button size="small" onClick={() => send('card.show', { runId, itemId: id })}>
            {t('Answer')}
          </Button>
        </Row>
      ))}
    </Group>
  );
}

import { t, tierFor, translate, type Work, workNames } from '@core/view';
import { Bot, MessagesSquare } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { useRunSettings } from '../../state/settings';
import { Badge } from '../../ui/figures';
import { Group, Row } from '../../ui/layout';

const shown = 10;

export function RouterBlock({ runId }: RunProps) {
  const settings = useRunSettings(runId);
  const routes = useJournal(runId, ['route']).map((route, number) => ({ ...route, number }));
  const rules = (Object.keys(workNames) as Work[]).flatMap((work) => {
    const tier = tierFor(work, settings);
    return tier ? [`${translate(workNames[work])}: ${tier}`] : [];
  });
  if (routes.length === 0 && rules.length === 0) return null;
  return (
    <Group flush title={t('Router choices')}>
      {routes
        .slice(-shown)
        .toReversed()
        .map(({ number, model, subagent, reason }) => (
          <Row
            key={number}
            icon={subagent ? Bot : MessagesSquare}
            title={subagent ?? t('Main conversation')}
            detail={translate(reason)}
          >
            <Badge>{model}</Badge>
          </Row>
        ))}
      {rules.length > 0 && <Row title={t('This strategy')} detail={rules.join(' · ')} />}
    </Group>
  );
}

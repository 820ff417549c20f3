import { formatTokens, t, translate } from '@core/view';
import { Snowflake } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Badge } from '../../ui/figures';
import { Group, Row } from '../../ui/layout';

const shown = 10;

export function RebuildsBlock({ runId }: RunProps) {
  const rebuilds = useJournal(runId, ['rebuild']);
  if (rebuilds.length === 0) return null;
  const total = formatTokens(rebuilds.reduce((sum, { tokens }) => sum + tokens, 0));
  return (
    <Group flush title={t('Cache rebuilds')} actions={<Badge>{t('{{total}} tokens in all', { total })}</Badge>}>
      {rebuilds
        .slice(-shown)
        .toReversed()
        .map(({ at, tokens, cause, remedy }) => (
          <Row key={at} icon={Snowflake} title={translate(cause)} detail={translate(remedy)}>
            <Badge>{formatTokens(tokens)}</Badge>
          </Row>
        ))}
    </Group>
  );
}

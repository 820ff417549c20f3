import { type Check, formatDuration, minute, t } from '@core/view';
import { CircleCheck, CircleX } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { useNow } from '../../state/clock';
import { useRun } from '../../state/mirror';
import { EmptyState } from '../../ui/feedback';
import { Badge } from '../../ui/figures';
import { Group, Row } from '../../ui/layout';

const kindNames: Record<Check, () => string> = {
  test: () => t('Tests'),
  build: () => t('Build'),
  lint: () => t('Lint'),
  typecheck: () => t('Types'),
};

const age = (ms: number): string => (ms < minute ? t('just now') : t('{{time}} ago', { time: formatDuration(ms) }));

export function ChecksBlock({ runId }: RunProps) {
  const latest = useRun(runId, (run) => run.checks.latest) ?? [];
  const now = useNow(latest.length > 0 ? minute : undefined);
  return (
    <Group title={t('Checks that the agent ran')} flush>
      {latest.length === 0 && (
        <EmptyState title={t('No checks yet')}>
          {t('Ask the agent to run the tests, the build or a linter.')}
        </EmptyState>
      )}
      {latest.toReversed().map(({ kind, command, ok, at }) => {
        const tone = ok ? 'neutral' : 'danger';
        return (
          <Row
            key={command}
            icon={ok ? CircleCheck : CircleX}
            tone={tone}
            title={<code>{command}</code>}
            detail={`${kindNames[kind]()} · ${age(now - at)}`}
          >
            <Badge tone={tone}>{ok ? t('Passed') : t('Failed')}</Badge>
          </Row>
        );
      })}
    </Group>
  );
}

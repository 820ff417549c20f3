import { type CallEntry, formatDuration, t } from '@core/view';
import { CodeBlock, Muted } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';

export function CallDetail({ call: { tool, summary, detail, at, durationMs, subagentId } }: { call: CallEntry }) {
  const facts = [
    tool,
    formatMoment(at),
    durationMs !== undefined && formatDuration(durationMs),
    subagentId && t('by a subagent'),
  ];
  return (
    <>
      <CodeBlock>{[summary, detail].filter(Boolean).join('\n\n')}</CodeBlock>
      <Muted>{facts.filter(Boolean).join(' · ')}</Muted>
    </>
  );
}

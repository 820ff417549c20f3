import { type CallEntry, currentLanguage, t } from '@core/view';
import { memo, useDeferredValue, useMemo, useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { unread, useJournal } from '../../state/journal';
import { TextField } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { Group, Muted } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { VirtualList } from '../../ui/virtual-list';
import { CallDetail } from './call-detail';
import { outcomeLooks } from './outcomes';
import { search } from './search';
import { useShortPaths } from './short-paths';
import styles from './activity.module.css';

interface CallRowProps {
  call: CallEntry;
  summary: string;
  chosen: boolean;
  onChoose: (call?: CallEntry) => void;
}

const CallRow = memo(function CallRow({ call, summary, chosen, onChoose }: CallRowProps) {
  const { icon: Icon, tone, name } = outcomeLooks[call.outcome];
  return (
    <button
      type="button"
      className={styles.call}
      aria-pressed={chosen}
      onClick={() => onChoose(chosen ? undefined : call)}
    >
      <Icon size={13} data-tone={tone} aria-label={name()} />
      <span title={call.tool}>
        {call.tool.startsWith('mcp__sentinel__') ? 'Sentinel' : call.tool.split('__').at(-1)}
      </span>
      <code>{call.tool === 'mcp__sentinel__milestones' ? t('Milestones') : summary}</code>
      <time>{formatTime(call.at)}</time>
    </button>
  );
});

export function ToolCalls({ runId }: RunProps) {
  const calls = useJournal(runId, ['tool']);
  const shorten = useShortPaths(runId);
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState<CallEntry>();
  const settled = useDeferredValue(query);
  const found = useMemo(() => search(calls, settled), [calls, settled]);
  if (calls === unread) {
    return (
      <Group title={t('Tool calls')}>
        <Muted>{t('Reading the history…')}</Muted>
      </Group>
    );
  }
  if (calls.length === 0) {
    return (
      <Group title={t('Tool calls')}>
        <EmptyState title={t('No tool calls yet')}>
          {t('Give the agent a task, and each command and edit is listed here.')}
        </EmptyState>
      </Group>
    );
  }
  const [n, all] = [found.length.toLocaleString(currentLanguage()), calls.length.toLocaleString(currentLanguage())];
  return (
    <Group title={t('Tool calls')} actions={<Muted>{n === all ? all : t('{{n}} of {{all}}', { n, all })}</Muted>}>
      <TextField
        type="search"
        label={t('Search tool calls')}
        placeholder={t('Search tool calls')}
        value={query}
        onChange={setQuery}
      />
      {found.length === 0 && <Muted>{t('No call matches. Try fewer words.')}</Muted>}
      <div className={styles.calls}>
        <VirtualList key={settled} label={t('Tool calls')} items={found} rowHeight={26}>
          {(call) => (
            <CallRow call={call} summary={shorten(call.summary)} chosen={call === chosen} onChoose={setChosen} />
          )}
        </VirtualList>
      </div>
      {chosen && <CallDetail call={chosen} />}
    </Group>
  );
}

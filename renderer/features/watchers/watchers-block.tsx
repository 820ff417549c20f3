import { excerpt, formatDuration, preferredWaking, t, translate, type Watcher } from '@core/view';
import { AlarmClock, Play, X } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useTimeLeft } from '../../state/clock';
import { useRun } from '../../state/mirror';
import { IconButton } from '../../ui/button';
import { Group, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { WatcherForm } from './watcher-form';

function WatcherRow({ runId, watcher }: RunProps & { watcher: Watcher }) {
  const reason = useRun(runId, (run) => translate(preferredWaking(run, watcher, watcher.at).reason));
  const when = {
    time: formatTime(watcher.at, 'short'),
    left: formatDuration(useTimeLeft(watcher.at)),
    reason: reason ?? '',
  };
  const which = { runId, watcherId: watcher.id };
  return (
    <Row
      icon={AlarmClock}
      tone="accent"
      title={excerpt(watcher.message) || t('Carry on')}
      detail={t('{{time}}, in {{left}}. {{reason}}', when)}
    >
      <IconButton size="small" icon={Play} label={t('Wake now')} onClick={() => send('watcher.wakeNow', which)} />
      <IconButton size="small" icon={X} label={t('Cancel the wake-up')} onClick={() => send('watcher.cancel', which)} />
    </Row>
  );
}

export function WatchersBlock({ runId }: RunProps) {
  const { pending = [], last } = useRun(runId, ({ watchers }) => watchers) ?? {};
  return (
    <Group title={t('Wake-ups')} flush>
      {pending.map((watcher) => (
        <WatcherRow key={watcher.id} runId={runId} watcher={watcher} />
      ))}
      {last && pending.length === 0 && (
        <Row
          icon={AlarmClock}
          title={t('Woken at {{time}}', { time: formatTime(last.at) })}
          detail={translate(last.reason)}
        />
      )}
      <WatcherForm runId={runId} />
    </Group>
  );
}

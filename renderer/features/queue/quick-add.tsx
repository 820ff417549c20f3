import { isListedAsRun, runTitle, type RunView, t } from '@core/view';
import { ListPlus } from 'lucide-react';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { call, send } from '../../state/call';
import { useIntent } from '../../state/intents';
import { useRuns } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Segmented } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { useEscape } from '../../ui/keys';
import { Page } from '../../ui/layout';
import { Select } from '../../ui/select';
import { stateLooks } from '../../ui/state-chip';
import { QuickTask } from '../tasks/quick-task';
import { Composer, emptyDraft } from './composer';
import styles from './queue.module.css';

const close = () => send('window.close', {});
const hasEnded = ({ summary }: RunView): boolean => summary.state === 'exited';

const runLabel = (run: RunView): string =>
  hasEnded(run) ? `${runTitle(run)} · ${stateLooks.exited.name()}` : runTitle(run);

/** `runId` is the run whose window it was opened from. */
export function QuickAdd({ runId: from }: Partial<RunProps>) {
  const runs = useRuns()
    .filter((run) => isListedAsRun(run) || run.id === from)
    .toReversed()
    .toSorted((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)));
  const [picked, setPicked] = useState(from ?? runs[0]?.id);
  const [draft, setDraft] = useState(emptyDraft);
  const [kind, setKind] = useState<'message' | 'task'>(runs.length > 0 ? 'message' : 'task');
  const runId = picked ?? runs[0]?.id;
  // A message that is half written stays with the run that it was meant for.
  useIntent(
    (intent) => intent.startsWith('run:') && draft.text.trim() === '' && setPicked(intent.slice('run:'.length)),
  );
  useEscape(() => draft.text.trim() === '' && close());

  const kinds = [
    { value: 'message', label: t('Message') },
    { value: 'task', label: t('Task') },
  ] as const;
  const switcher = <Segmented label={t('Message or task')} value={kind} options={kinds} onChange={setKind} />;
  if (kind === 'task') {
    return (
      <div className={styles.quickAdd}>
        <QuickTask
          actions={switcher}
          suggested={runs.find(({ id }) => id === runId)}
          text={draft.text}
          onChange={(text) => setDraft({ ...draft, text })}
          onAdded={close}
        />
      </div>
    );
  }
  if (!runId) {
    return (
      <Page title={t('Add to a queue')} actions={switcher}>
        <EmptyState
          icon={ListPlus}
          title={t('No runs yet')}
          action={<Button onClick={() => send('window.show', { name: 'new-session' })}>{t('New run')}</Button>}
        >
          {t('Start a run, then queue work for it from any app.')}
        </EmptyState>
      </Page>
    );
  }
  const picker = (
    <Select
      label={t('Run')}
      value={runId}
      options={runs.map((run) => ({ value: run.id, label: runLabel(run) }))}
      onChange={setPicked}
    />
  );
  return (
    <div className={styles.quickAdd}>
      <Page title={t('Add to a queue')} actions={switcher} toolbar={picker}>
        <Composer
          draft={draft}
          onChange={setDraft}
          onSubmit={() => call('queue.add', { runId, ...draft }).then(close)}
          verb={t('Add')}
          focused
        />
      </Page>
    </div>
  );
}

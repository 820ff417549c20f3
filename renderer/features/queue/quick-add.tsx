import type { RunView } from '@core/app/run-view';
import { baseName, excerpt } from '@core/format';
import { t } from '@core/i18n';
import { ListPlus } from 'lucide-react';
import { useState } from 'react';
import { call, send } from '../../state/call';
import { useRuns } from '../../state/mirror';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { useEscape } from '../../ui/keys';
import { Page } from '../../ui/layout';
import { Select } from '../../ui/select';
import { stateLooks } from '../../ui/state-chip';
import { Composer, emptyDraft } from './composer';
import styles from './queue.module.css';

const close = () => send('window.close', {});
const hasEnded = ({ summary }: RunView): boolean => summary.state === 'exited';

const runLabel = (run: RunView): string =>
  [excerpt(baseName(run.project), 24), hasEnded(run) && stateLooks.exited.name(), excerpt(run.turn.objective ?? '', 30)]
    .filter(Boolean)
    .join(' · ');

export function QuickAdd() {
  const runs = useRuns()
    .toReversed()
    .toSorted((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)));
  const [picked, setPicked] = useState(runs[0]?.id);
  const [draft, setDraft] = useState(emptyDraft);
  const runId = picked ?? runs[0]?.id;
  useEscape(() => draft.text.trim() === '' && close());

  if (!runId) {
    return (
      <Page title={t('Add to a queue')}>
        <EmptyState
          icon={ListPlus}
          title={t('No runs yet')}
          action={<Button onClick={() => send('window.show', { name: 'new-session' })}>{t('New session')}</Button>}
        >
          {t('Start a session, then queue work for it from any app.')}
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
      <Page title={t('Add to a queue')} actions={picker}>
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

import { formatUsd, type PastRun, type Route, t } from '@core/view';
import { ChartColumn, History, SearchX } from 'lucide-react';
import { useEffect, useState } from 'react';
import { HostsOutOfReach } from '../../features/hosts/host-choice';
import { useMirror } from '../../state/mirror';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { RunPlace } from '../../ui/run-place';
import { VirtualList } from '../../ui/virtual-list';
import { SettingsGroup } from '../settings/settings-group';
import { CostChart } from './cost-chart';
import { RunDetail, StateBadge } from './run-detail';
import styles from './history.module.css';

const typingPauseMs = 200;

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function RunRow({ run, chosen, onChoose }: { run: PastRun; chosen: boolean; onChoose: () => void }) {
  return (
    <button type="button" className={styles.run} aria-pressed={chosen} onClick={onChoose}>
      <span>
        <strong>{run.name}</strong>
        <StateBadge run={run} />
      </span>
      <span>
        <RunPlace host={run.host} project={run.project} branch={run.branch} />
        <small>
          <span data-figure>{formatUsd(run.costUsd)}</span> · <time>{formatMoment(run.createdAt)}</time>
        </small>
      </span>
    </button>
  );
}

export function HistoryPage({ route }: { route: Route }) {
  const [query, setQuery] = useState('');
  const [chosenId, setChosenId] = useState(route.runId);
  const [deletions, setDeletions] = useState(0);
  const live = useMirror(({ runs }) =>
    Object.values(runs)
      .map(({ id, summary, process, turn }) => `${id} ${summary.name} ${process.phase} ${turn.last?.at}`)
      .join(),
  );
  const hosts = useMirror(({ world }) => world.hosts?.map(({ state }) => state).join());
  const version = `${live} ${hosts} ${deletions}`;
  const settled = useSettled(query);
  const runs = useAnswer('history.list', { query: settled }, version);
  const costs = useAnswer('history.costs', {}, version);
  const chosen = runs?.find(({ id }) => id === chosenId);
  const toCosts = chosen && (
    <Button variant="ghost" icon={ChartColumn} onClick={() => setChosenId(undefined)}>
      {t('Cost by day')}
    </Button>
  );

  return (
    <Page title={t('History')} actions={toCosts}>
      <HostsOutOfReach />
      <div className={styles.columns}>
        <div className={styles.list}>
          <TextField
            type="search"
            label={t('Search past runs')}
            placeholder={t('Search names, branches and notes')}
            maxLength={200}
            value={query}
            onChange={setQuery}
          />
          {runs?.length === 0 && (
            <EmptyState icon={settled ? SearchX : History} title={settled ? t('No run matches') : t('No runs yet')}>
              {settled ? t('Try fewer words.') : t('Start a run. Its cost and notes are kept here.')}
            </EmptyState>
          )}
          <VirtualList key={settled} label={t('Past runs')} items={runs ?? []} rowHeight={54}>
            {(run) => (
              <RunRow
                run={run}
                chosen={run === chosen}
                onChoose={() => setChosenId(run === chosen ? undefined : run.id)}
              />
            )}
          </VirtualList>
        </div>
        <div className={styles.detail}>
          {chosen ? (
            <RunDetail key={chosen.id} run={chosen} onDeleted={() => setDeletions(deletions + 1)} />
          ) : (
            <>
              {runs && costs && <CostChart costs={costs} runs={runs} />}
              <SettingsGroup title={t('Retention')} keys={['history.retentionDays']} />
            </>
          )}
        </div>
      </div>
    </Page>
  );
}

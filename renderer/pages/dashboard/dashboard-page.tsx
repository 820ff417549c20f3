import type { RunView } from '@core/app/run-view';
import { t, translate } from '@core/i18n';
import { Plus, SquareTerminal } from 'lucide-react';
import { Inbox } from '../../features/inbox/inbox';
import { OpenSession } from '../../features/inbox/open-session';
import { ActionButtons } from '../../shell/action-buttons';
import { otherWindows, show } from '../../shell/app-actions';
import { DemoMark } from '../../shell/demo-mark';
import { Isolated, Slot } from '../../shell/slot';
import { load } from '../../shell/slots';
import { send } from '../../state/call';
import { useRuns, useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Banner, EmptyState } from '../../ui/feedback';
import { Group, Page, Stack } from '../../ui/layout';
import { hasEnded } from '../session/run-actions';
import { EndedRun, RunCard } from './run-card';
import styles from './dashboard.module.css';

const Welcome = load(() => import('./welcome'), 'Welcome');
const ClientProblem = load(() => import('./client-problem'), 'ClientProblem');

const latestFirst = (a: RunView, b: RunView): number => (b.process.endedAt ?? 0) - (a.process.endedAt ?? 0);

function Problems() {
  return useWorld('problems')?.map(({ id, text }) => (
    <Banner key={id} tone="warning" onDismiss={() => send('problem.dismiss', { id })}>
      {translate(text)}
    </Banner>
  ));
}

function EndedRuns({ title, runs }: { title: string; runs: RunView[] }) {
  if (runs.length === 0) return null;
  return (
    <Group title={title} flush>
      {runs.toSorted(latestFirst).map((run) => (
        <EndedRun key={run.id} run={run} />
      ))}
    </Group>
  );
}

export function DashboardPage() {
  const runs = useRuns();
  const client = useWorld('client');
  const welcomed = useWorld('welcomed');
  const live = runs.filter((run) => !hasEnded(run));
  const lacksClient = client !== undefined && client.verdict !== 'ok';
  if (welcomed === false && runs.length === 0)
    return (
      <Welcome canStart={!lacksClient}>
        <Problems />
      </Welcome>
    );

  const actions = (
    <>
      <Slot name="dashboardHeader" props={{}} />
      <Button variant="primary" icon={Plus} onClick={show('new-session')}>
        {t('New session')}
      </Button>
    </>
  );
  const footer = (
    <div className={styles.links}>
      <ActionButtons variant="ghost" actions={otherWindows()} />
      <DemoMark />
    </div>
  );
  return (
    <Page title="Sentinel" actions={actions} footer={footer}>
      <Problems />
      <Isolated>{lacksClient && <ClientProblem client={client} />}</Isolated>
      {runs.some(({ summary }) => summary.waiting > 0) && (
        <Stack>
          <Inbox runs={runs} corner={({ runId }) => <OpenSession runId={runId} />} />
        </Stack>
      )}
      <EndedRuns title={t('Interrupted')} runs={runs.filter(({ summary }) => summary.state === 'interrupted')} />
      {live.length > 0 && (
        <Group title={t('Runs')} flush>
          {live.map((run) => (
            <RunCard key={run.id} run={run} />
          ))}
        </Group>
      )}
      {runs.length === 0 && !lacksClient && (
        <EmptyState icon={SquareTerminal} title={t('No runs yet')}>
          {t('Start a new session, or run “sentinel open” in a project folder.')}
        </EmptyState>
      )}
      <Slot name="dashboard" props={{}} />
      <EndedRuns title={t('Ended')} runs={runs.filter(({ summary }) => summary.state === 'exited')} />
    </Page>
  );
}

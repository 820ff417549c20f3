import { isListedAsRun, type RunView, t, translate } from '@core/view';
import { Inbox as InboxIcon, Plus, SquareTerminal } from 'lucide-react';
import { Inbox } from '../../features/inbox/inbox';
import { OpenSession } from '../../features/inbox/open-session';
import { show } from '../../shell/app-actions';
import { Isolated } from '../../shell/slot';
import { load } from '../../shell/slots';
import { send } from '../../state/call';
import { useRuns, useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Banner, EmptyState } from '../../ui/feedback';
import { Group, Row, Stack } from '../../ui/layout';
import { hasEnded } from '../session/run-actions';
import { EndedRun, type Opens, RunCard } from './run-card';

const ClientProblem = load(() => import('./client-problem'), 'ClientProblem');

const latestFirst = (a: RunView, b: RunView): number => (b.process.endedAt ?? 0) - (a.process.endedAt ?? 0);

export function Problems() {
  return useWorld('problems')?.map(({ id, text }) => (
    <Banner key={id} tone="warning" onDismiss={() => send('problem.dismiss', { id })}>
      {translate(text)}
    </Banner>
  ));
}

function EndedRuns({ title, runs, onOpen }: Opens & { title: string; runs: RunView[] }) {
  if (runs.length === 0) return null;
  return (
    <Group title={title} flush>
      {runs.toSorted(latestFirst).map((run) => (
        <EndedRun key={run.id} run={run} onOpen={onOpen} />
      ))}
    </Group>
  );
}

function NoRuns() {
  const start = (
    <Button variant="primary" icon={Plus} onClick={show('new-session')}>
      {t('Start a run')}
    </Button>
  );
  return (
    <EmptyState icon={SquareTerminal} title={t('No runs yet')} action={start}>
      {t('Start one here, or with “sentinel open” in a project folder.')}
    </EmptyState>
  );
}

/** What waits for the user, and then every run: the body of Home's inbox and of the tray's popover. */
export function Glance({ onOpen }: Opens) {
  const runs = useRuns();
  const client = useWorld('client');
  const live = runs.filter((run) => !hasEnded(run));
  const inState = (state: string) => runs.filter((run) => run.summary.state === state && isListedAsRun(run));
  const lacksClient = client !== undefined && client.verdict !== 'ok';
  const isAsked = runs.some(({ summary }) => summary.waiting > 0);
  return (
    <>
      <Problems />
      <Isolated>{lacksClient && <ClientProblem client={client} />}</Isolated>
      {isAsked && (
        <Stack>
          <Inbox runs={runs} named corner={({ runId }) => <OpenSession runId={runId} />} />
        </Stack>
      )}
      {!isAsked && live.length > 0 && (
        <Group title={t('Waiting for you')} flush>
          <Row
            icon={InboxIcon}
            title={t('No approvals or questions')}
            detail={t('When a run has one, it shows here.')}
          />
        </Group>
      )}
      <EndedRuns title={t('Interrupted')} runs={inState('interrupted')} onOpen={onOpen} />
      {live.length > 0 && (
        <Group title={t('Runs')} flush>
          {live.map((run) => (
            <RunCard key={run.id} run={run} onOpen={onOpen} />
          ))}
        </Group>
      )}
      {!runs.some(isListedAsRun) && !isAsked && !lacksClient && <NoRuns />}
      <EndedRuns title={t('Ended')} runs={inState('exited')} onOpen={onOpen} />
    </>
  );
}

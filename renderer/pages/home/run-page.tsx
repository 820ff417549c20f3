import { type Route, type RunView, t, translate } from '@core/view';
import { Archive, CircleStop, FolderOpen, History, Play, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import { Inbox } from '../../features/inbox/inbox';
import { Slot } from '../../shell/slot';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { goTo, showTerminal } from '../../state/route';
import { Button, IconButton } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { Columns, Page, Stack } from '../../ui/layout';
import { RunPlace } from '../../ui/run-place';
import { lookOf, StateChip } from '../../ui/state-chip';
import { activityWords } from '../session/activity-words';
import { EndRunDialog } from '../session/end-run-dialog';
import { hasEnded } from '../session/run-actions';
import { Warnings } from '../session/warnings';
import { RunName } from './run-name';
import styles from './home.module.css';

function Actions({ run }: { run: RunView }) {
  const [ending, setEnding] = useState(false);
  const runId = run.id;
  const isOver = hasEnded(run);
  return (
    <>
      <Slot name="runPageHeader" props={{ runId }} />
      <IconButton icon={FolderOpen} label={t('Show the folder')} onClick={() => send('folder.reveal', { runId })} />
      {isOver ? (
        <IconButton icon={Archive} label={t('Move to the history')} onClick={() => send('run.dismiss', { runId })} />
      ) : (
        <Button variant="ghost" icon={CircleStop} onClick={() => setEnding(true)}>
          {t('End run')}
        </Button>
      )}
      <Button
        variant="primary"
        icon={isOver ? Play : SquareTerminal}
        onClick={() => (isOver ? send('run.reopen', { runId }) : showTerminal(runId))}
      >
        {isOver ? t('Resume') : t('Open the terminal')}
      </Button>
      {ending && <EndRunDialog runId={runId} onClose={() => setEnding(false)} />}
    </>
  );
}

function Standing({ run: { host, project, summary, process } }: { run: RunView }) {
  const activity = process.failure ? translate(process.failure) : activityWords(summary);
  return (
    <>
      <StateChip summary={summary} />
      <RunPlace host={host} project={project} branch={summary.branch} />
      <span className={styles.activity} title={activity}>
        {activity !== lookOf(summary).name() && activity}
      </span>
    </>
  );
}

function Gone({ runId }: { runId?: string }) {
  const toHistory = (
    <Button icon={History} onClick={() => goTo({ section: 'history', runId }, { replace: true })}>
      {t('Find it in the history')}
    </Button>
  );
  return (
    <Page title={t('Run')}>
      <EmptyState icon={Archive} title={t('That run is not open.')} action={toHistory} />
    </Page>
  );
}

export function RunPage({ route }: { route: Route }) {
  const run = useRun(route.runId, (view) => view);
  if (!run) return <Gone runId={route.runId} />;
  const props = { runId: run.id };
  return (
    <Page
      column="wide"
      title={<RunName {...props} name={run.summary.name} />}
      actions={<Actions run={run} />}
      toolbar={<Standing run={run} />}
    >
      <Warnings {...props} />
      {run.summary.waiting > 0 && (
        <Stack>
          <Inbox runs={[run]} />
        </Stack>
      )}
      <Columns aside={<Slot name="runPageAside" props={props} />}>
        <Slot name="runPage" props={props} />
      </Columns>
    </Page>
  );
}

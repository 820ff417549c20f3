import { excerpt, formatPercent, type LoadFigures, t } from '@core/view';
import { Bot, Hammer, Hourglass, Square } from 'lucide-react';
import { useMemo } from 'react';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/confirm-dialog';
import { Muted, Row } from '../../ui/layout';
import { Chart } from './chart';
import { slots } from './drawings';
import { JobName, RunNow, WaitingTerms } from './waiting-banner';
import { formatBytes } from './words';
import styles from './governor.module.css';

function JobRow({ job }: { job: LoadFigures['jobs'][number] }) {
  const { runId, id: jobId, kind, share } = job;
  const runName = useRun(runId, ({ summary }) => summary.name) ?? '';
  const title = <JobName job={job} />;
  if (job.phase === 'waiting') {
    const detail = (
      <>
        {runName} · <WaitingTerms runId={runId} job={job} />
      </>
    );
    return (
      <Row icon={Hourglass} tone="warning" title={title} detail={detail}>
        <RunNow runId={runId} job={job} />
      </Row>
    );
  }
  if (kind === 'subagent') return <Row icon={Bot} tone="info" title={title} detail={`${runName} · ${t('Subagent')}`} />;
  const taken = t('CPU {{cpu}}, memory {{memory}}', {
    cpu: formatPercent(share?.cpu),
    memory: formatBytes(share?.memoryBytes),
  });
  return (
    <Row icon={Hammer} tone="info" title={title} detail={`${runName} · ${taken}`}>
      <ConfirmDialog
        title={t('Stop this job?')}
        description={t(
          'Only the processes of “{{job}}” end. The run goes on, and its agent is told that you stopped it.',
          { job: excerpt(job.summary, 80) },
        )}
        confirmLabel={t('Stop the job')}
        danger
        onConfirm={() => send('job.stop', { runId, jobId })}
      >
        <Button size="small" icon={Square}>
          {t('Stop')}
        </Button>
      </ConfirmDialog>
    </Row>
  );
}

/** The slots, with who holds them and who waits. */
export function Jobs({ figures: { jobs, slotsInUse: held }, capacity }: { figures: LoadFigures; capacity?: number }) {
  const waiting = jobs.filter(({ phase }) => phase === 'waiting').length;
  const drawing = useMemo(() => slots(capacity ?? held, held, waiting), [capacity, held, waiting]);
  if (jobs.length === 0) return null;
  return (
    <>
      <div className={styles.slots}>
        <Muted>
          {capacity === undefined
            ? t('Heavy jobs')
            : t('Slots: {{held}} of {{capacity}} held, {{waiting}} waiting', { held, capacity, waiting })}
        </Muted>
        <Chart drawing={drawing} />
      </div>
      {jobs.map((job) => (
        <JobRow key={`${job.runId}/${job.id}`} job={job} />
      ))}
    </>
  );
}

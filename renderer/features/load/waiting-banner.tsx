import { describePressure, excerpt, formatDuration, type Job, minute, t, translate } from '@core/view';
import { Hourglass, Play } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useTimeLeft } from '../../state/clock';
import { useRun, useWorld } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';
import { Muted } from '../../ui/layout';

type JobProps = RunProps & { job: Job };

export const JobName = ({ job: { kind, summary } }: { job: Job }) =>
  kind === 'command' ? <code>{excerpt(summary, 80)}</code> : excerpt(summary, 80);

export const RunNow = ({ runId, job }: JobProps) => (
  <Button size="small" icon={Play} onClick={() => send('job.runNow', { runId, jobId: job.id })}>
    {t('Run now')}
  </Button>
);

/** What a job waits for, and for how long at most. */
export function WaitingTerms({ runId, job }: JobProps) {
  const settings = useRunSettings(runId);
  const time = formatDuration(useTimeLeft(job.since + settings['load.maxWaitMinutes'] * minute));
  return settings['load.enforcement'] === 'strict'
    ? t('Waits for less load, turned down in {{time}}', { time })
    : t('Waits for a slot, {{time}} at most', { time });
}

export function WaitingBanner({ runId }: RunProps) {
  const job = useRun(runId, ({ load }) => load.jobs.find(({ phase }) => phase === 'waiting'));
  const pressure = useWorld('pressure');
  if (!job || !pressure?.length) return null;
  return (
    <Banner icon={Hourglass} actions={<RunNow runId={runId} job={job} />}>
      <div>
        <JobName job={job} />
      </div>
      <Muted>
        {translate(describePressure(pressure))} · <WaitingTerms runId={runId} job={job} />
      </Muted>
    </Banner>
  );
}

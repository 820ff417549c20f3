import { excerpt, formatDuration, minute } from '@core/format';
import { t, translate } from '@core/i18n';
import { describePressure } from '@core/load/figures';
import type { Job } from '@core/load/slots';
import { Hourglass, Play } from 'lucide-react';
import type { RunProps } from '../app/slots';
import { send } from '../state/call';
import { useTimeLeft } from '../state/clock';
import { useRun, useWorld } from '../state/mirror';
import { useRunSettings } from '../state/settings';
import { Button } from '../ui/button';
import { Banner } from '../ui/feedback';

type JobProps = RunProps & { job: Job };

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
    ? t('Waits for the load to drop, and is turned down in {{time}}', { time })
    : t('Waits for a slot, and starts anyway in {{time}}', { time });
}

export function WaitingBanner({ runId }: RunProps) {
  const job = useRun(runId, ({ load }) => load.jobs.find(({ phase }) => phase === 'waiting'));
  const pressure = useWorld('pressure');
  if (!job || !pressure?.length) return null;
  return (
    <Banner icon={Hourglass} actions={<RunNow runId={runId} job={job} />}>
      <div>
        {translate(describePressure(pressure))}: <code>{excerpt(job.summary, 80)}</code>
      </div>
      <WaitingTerms runId={runId} job={job} />
    </Banner>
  );
}

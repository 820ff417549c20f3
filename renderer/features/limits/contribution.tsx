import { t, troubleWords } from '@core/view';
import { Hourglass } from 'lucide-react';
import { activityWords } from '../../pages/session/activity-words';
import type { Contribution, RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';

function LimitBanner({ runId }: RunProps) {
  const words = useRun(runId, ({ limits: { stop }, summary, process }) =>
    stop?.resumeAt === undefined || process.phase !== 'running'
      ? undefined
      : activityWords({ ...summary, activity: troubleWords[stop.trouble], until: stop.resumeAt }),
  );
  if (!words) return null;
  const retry = (
    <Button size="small" onClick={() => send('limit.retry', { runId })}>
      {t('Try now')}
    </Button>
  );
  return (
    <Banner tone="warning" icon={Hourglass} actions={retry}>
      {words}
    </Banner>
  );
}

export const contribution: Contribution = { banners: [{ order: 12, Component: LimitBanner }] };

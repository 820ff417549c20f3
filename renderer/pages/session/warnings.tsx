import { english, translate } from '@core/view';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Banner } from '../../ui/feedback';

export function Warnings({ runId }: RunProps) {
  // A failure to launch is shown beside Resume.
  const warnings = useRun(runId, ({ notices, process: { failure } }) =>
    notices.warnings.filter(({ text }) => !failure || english(text) !== english(failure)),
  );
  return warnings?.map(({ id, text }) => (
    <Banner key={id} tone="warning" onDismiss={() => send('notice.dismiss', { runId, noticeId: id })}>
      {translate(text)}
    </Banner>
  ));
}

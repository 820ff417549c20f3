import { type RunView, t, translate } from '@core/view';
import { CircleStop, Play } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';
import { focusTerminal } from './focus-terminal';
import { hasEnded } from './run-actions';
import styles from './session.module.css';

function endingOf(run: RunView) {
  if (!hasEnded(run)) return undefined;
  const { failure, phase } = run.process;
  if (failure) return { tone: 'danger', text: translate(failure) } as const;
  if (phase === 'interrupted')
    return { tone: 'warning', text: t('This run was interrupted when Sentinel ended.') } as const;
  return { tone: 'neutral', icon: CircleStop, text: t('This run has ended.') } as const;
}

export function Ended({ runId }: RunProps) {
  const ending = useRun(runId, endingOf);
  if (!ending) return null;
  const { text, ...look } = ending;

  function resume() {
    send('run.reopen', { runId });
    focusTerminal();
  }

  return (
    <div className={styles.ended}>
      <Banner
        {...look}
        actions={
          <Button size="small" variant="primary" icon={Play} onClick={resume}>
            {t('Resume')}
          </Button>
        }
      >
        {text}
      </Banner>
    </div>
  );
}

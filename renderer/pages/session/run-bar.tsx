import { t } from '@core/view';
import { ChevronsUpDown, House } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useMirror, useRun } from '../../state/mirror';
import { goTo, runRoute } from '../../state/route';
import { Button } from '../../ui/button';
import { Badge, Kbd } from '../../ui/figures';
import { formatKeys, switcherKeys } from '../../ui/keys';
import { RunPlace } from '../../ui/run-place';
import styles from './session.module.css';

/** Says whose terminal this is, and leads to the others. */
export function RunBar({ runId }: RunProps) {
  const run = useRun(runId, ({ host, project, summary: { name, branch } }) => ({ host, project, name, branch }));
  const othersWaiting = useMirror(
    ({ runs }) => Object.values(runs).filter(({ id, summary }) => id !== runId && summary.waiting > 0).length,
  );
  return (
    <header className={styles.bar}>
      <button
        type="button"
        className={styles.switcher}
        title={t('Switch to a run')}
        onClick={() => raiseIntent('switcher')}
      >
        <strong>{run?.name}</strong>
        <RunPlace host={run?.host} project={run?.project} branch={run?.branch} />
        <ChevronsUpDown size={13} />
        <Kbd>{formatKeys(switcherKeys)}</Kbd>
      </button>
      {othersWaiting > 0 && <Badge tone="warning">{t('Other runs waiting: {{n}}', { n: othersWaiting })}</Badge>}
      <Button size="small" variant="ghost" icon={House} onClick={() => goTo(runRoute(runId))}>
        {t('Home')}
      </Button>
    </header>
  );
}

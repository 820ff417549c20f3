import { type Checkpoint, type Gap, gapWords, reasonWords, t, translate } from '@core/view';
import { History, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Fold } from '../../ui/fold';
import { Card, Group, Inline, Muted, Row } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { FileList, OpenReview, useFirst } from './file-list';
import { RestoreDialog } from './restore-dialog';
import styles from './checkpoints.module.css';

function Gaps({ gaps }: { gaps: Gap[] }) {
  const { shown, more } = useFirst(gaps);
  return (
    <Fold
      title={t('Not covered')}
      detail={t('Changes to these cannot be undone.')}
      aside={<Muted>{gaps.length}</Muted>}
    >
      {shown.map(({ path, why }) => (
        <div key={path} className={styles.gap}>
          <code>{path}</code>
          <Muted>{translate(gapWords[why])}</Muted>
        </div>
      ))}
      {more}
    </Fold>
  );
}

function Step({
  runId,
  id,
  at,
  reason,
  files,
  from,
  onRestore,
}: Checkpoint & { from?: string; onRestore: () => void }) {
  return (
    <Fold
      title={translate(reasonWords[reason])}
      detail={`${formatMoment(at)} · ${id}`}
      aside={files > 0 && <Muted>{files === 1 ? t('One file') : t('{{n}} files', { n: files })}</Muted>}
    >
      {files > 0 && (
        <Card flush>
          <FileList span={{ runId, from, to: id }} />
        </Card>
      )}
      <Inline>
        {files > 0 && <OpenReview span={{ runId, from, to: id }} />}
        <Button size="small" icon={History} onClick={onRestore}>
          {t('Go back to here…')}
        </Button>
      </Inline>
    </Fold>
  );
}

export function Timeline({ runId }: RunProps) {
  const workspace = useRun(runId, (run) => run.workspace);
  const isOn = useRunSettings(runId)['checkpoints.enabled'];
  const list = useAnswer('checkpoints.list', { runId }, JSON.stringify([workspace, isOn]));
  const [restoring, setRestoring] = useState<Checkpoint>();
  const steps = list?.checkpoints.map((checkpoint, index, all) => ({
    ...checkpoint,
    from: all[index - 1]?.id,
    onRestore: () => setRestoring(checkpoint),
  }));
  // The first stays in view: it is the way to undo the whole run.
  const [first, ...later] = steps ?? [];
  const { shown, more } = useFirst(later.toReversed(), 5);
  if (!list) return null;
  const { failure, gaps } = list;
  return (
    <Group title={t('Checkpoints')} flush>
      {failure && (
        <Row
          icon={TriangleAlert}
          tone="warning"
          title={t('New changes cannot be undone.')}
          detail={translate(failure)}
        />
      )}
      {!failure && !first && <Row icon={History} title={t('Send a prompt, and the first one is taken.')} />}
      {shown.map((step) => (
        <Step key={step.id} {...step} />
      ))}
      {more}
      {first && <Step {...first} />}
      {gaps.length > 0 && <Gaps gaps={gaps} />}
      {restoring && <RestoreDialog {...restoring} onClose={() => setRestoring(undefined)} />}
    </Group>
  );
}

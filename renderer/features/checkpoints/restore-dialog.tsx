import { t, translate } from '@core/view';
import { TriangleAlert } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { call, reasonOf } from '../../state/call';
import { toast } from '../../state/toasts';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { Muted } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { useFirst } from './file-list';
import overlay from '../../ui/overlay.module.css';
import styles from './checkpoints.module.css';

export function RestoreDialog({ runId, id, at, onClose }: RunProps & { id: string; at: number; onClose: () => void }) {
  const preview = useAnswer('checkpoints.preview', { runId, id });
  const { write = [], remove = [], left = [], warnings = [] } = preview ?? {};
  const [spared, setSpared] = useState<ReadonlySet<string>>(new Set());
  const [busy, setBusy] = useState(false);
  const paths = [...write, ...remove];
  const chosen = paths.filter((path) => !spared.has(path));
  const { shown, more } = useFirst([...paths, ...left], 100);

  function toggle(path: string): void {
    setSpared(new Set(spared.has(path) ? [...spared].filter((other) => other !== path) : [...spared, path]));
  }

  async function restore(): Promise<void> {
    setBusy(true);
    try {
      const done = await call('checkpoints.restore', { runId, id, paths: spared.size > 0 ? chosen : undefined });
      if (done.left.length === 0) toast(t('Restored. To undo it, go back to "Before a restore".'));
      else toast(t('Restored, except for: {{paths}}', { paths: done.left.slice(0, 5).join(', ') }), 'danger');
      onClose();
    } catch (error) {
      toast(reasonOf(error), 'danger');
      setBusy(false);
    }
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={overlay.scrim} />
        <Dialog.Content className={`${overlay.dialog} ${styles.restore}`}>
          <Dialog.Title>{t('Go back to {{time}}', { time: formatMoment(at) })}</Dialog.Title>
          <Dialog.Description>
            {t('A checkpoint is taken first, so you can undo this. The agent is told.')}
          </Dialog.Description>
          {warnings.map((warning) => (
            <div key={warning.text} className={styles.warning} data-tone="warning">
              <TriangleAlert size={15} />
              {translate(warning)}
            </div>
          ))}
          {preview && shown.length === 0 && <Muted>{t('No file differs from this checkpoint.')}</Muted>}
          {shown.length > 0 && (
            <div className={styles.choices}>
              {paths.length > 1 && (
                <label>
                  <input
                    type="checkbox"
                    checked={spared.size === 0}
                    onChange={() => setSpared(new Set(spared.size === 0 ? paths : []))}
                  />
                  {t('All files')}
                </label>
              )}
              {shown.map((path, index) => {
                const isLeft = index >= paths.length;
                return (
                  <label key={path}>
                    <input
                      type="checkbox"
                      disabled={isLeft}
                      checked={!isLeft && !spared.has(path)}
                      onChange={() => toggle(path)}
                    />
                    <code title={path}>{path}</code>
                    {index >= write.length && !spared.has(path) && (
                      <Badge>{isLeft ? t('Not covered') : t('Will be deleted')}</Badge>
                    )}
                  </label>
                );
              })}
              {more}
            </div>
          )}
          <div className={overlay.buttons}>
            <Button onClick={onClose}>{t('Cancel')}</Button>
            <Button variant="primary" disabled={busy || chosen.length === 0} onClick={() => void restore()}>
              {chosen.length === 1 ? t('Restore one file') : t('Restore {{n}} files', { n: chosen.length })}
            </Button>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

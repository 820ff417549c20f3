import { t } from '@core/view';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { Group, Muted } from '../../ui/layout';
import { FileList, OpenReview } from './file-list';

export function ChangedFiles({ runId }: RunProps) {
  const workspace = useRun(runId, (run) => run.workspace);
  if (!workspace?.latest || workspace.changedFiles === 0) return null;
  return (
    <Group
      title={t('Changed files')}
      actions={
        <>
          <Muted>{workspace.changedFiles}</Muted>
          <OpenReview span={{ runId }} />
        </>
      }
      flush
    >
      <FileList span={{ runId, to: workspace.latest.id }} />
    </Group>
  );
}

import { t } from '@core/i18n';
import { GitBranch } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { Button } from '../../ui/button';
import { Stat, Stats } from '../../ui/figures';
import { Group, Inline, Muted } from '../../ui/layout';
import { useChanges } from './use-changes';

export function Branch({ runId }: RunProps) {
  const changes = useChanges(runId);
  if (!changes) return null;
  const { branch, ahead, behind, commits, uncommitted, total } = changes;
  const toDiffs = total > 0 && (
    <Button size="small" variant="ghost" onClick={() => raiseIntent('panel:activity')}>
      {t('See the diffs')}
    </Button>
  );
  return (
    <Group title="Git" actions={toDiffs}>
      <Inline gap={6}>
        <GitBranch size={14} />
        <code>{branch ?? t('No branch')}</code>
        {ahead + behind > 0 && <Muted>{t('{{ahead}} ahead, {{behind}} behind', { ahead, behind })}</Muted>}
      </Inline>
      <Stats>
        <Stat label={t('Changed files')} value={total} hint={t('in this run')} />
        <Stat label={t('Commits')} value={commits} hint={t('in this run')} />
        <Stat label={t('Uncommitted')} value={uncommitted} />
      </Stats>
    </Group>
  );
}

import { reviewRoute, t, unknown } from '@core/view';
import { GitBranch } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { goTo, isHome } from '../../state/route';
import { Button } from '../../ui/button';
import { Stat, Stats } from '../../ui/figures';
import { Group, Inline, Muted } from '../../ui/layout';
import { useBranch } from './use-branch';

export function Branch({ runId }: RunProps) {
  const branch = useBranch(runId);
  const changed = useRun(runId, ({ workspace }) => (workspace.latest ? workspace.changedFiles : undefined));
  if (!branch) return null;
  const { name, ahead, behind, commits, uncommitted } = branch;
  const toDiffs = Boolean(changed) && (
    <Button
      size="small"
      variant="ghost"
      onClick={() => (isHome ? goTo(reviewRoute(runId)) : raiseIntent('panel:activity'))}
    >
      {t('See the changes')}
    </Button>
  );
  return (
    <Group title="Git" actions={toDiffs}>
      <Inline gap={6}>
        <GitBranch size={14} />
        <code>{name ?? t('No branch')}</code>
        {ahead + behind > 0 && <Muted>{t('{{ahead}} ahead, {{behind}} behind', { ahead, behind })}</Muted>}
      </Inline>
      <Stats>
        <Stat label={t('Changed files')} value={changed ?? unknown} hint={t('in this run')} />
        <Stat label={t('Commits')} value={commits} hint={t('in this run')} />
        <Stat label={t('Uncommitted')} value={uncommitted} />
      </Stats>
    </Group>
  );
}

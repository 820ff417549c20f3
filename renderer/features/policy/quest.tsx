import { questOf, t, xpFor } from '@core/view';
import { useMemo } from 'react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Meter, Stat, Stats } from '../../ui/figures';
import { Group, Inline, Muted } from '../../ui/layout';

const each = (xp: number): string => t('{{xp}} XP each', { xp });

export function QuestBlock({ runId }: RunProps) {
  const entries = useJournal(runId, ['milestone', 'check', 'edit', 'handoff']);
  const { level, xp, from, to, milestones, checks, handoffs } = useMemo(() => questOf(entries), [entries]);
  return (
    <Group title={t('Quest')}>
      <Inline spread>
        <strong>{t('Level {{level}}', { level })}</strong>
        <Muted>{t('{{xp}} of {{to}} XP', { xp, to })}</Muted>
      </Inline>
      <Meter label={t('Progress to the next level')} percent={((xp - from) / (to - from)) * 100} />
      <Stats>
        <Stat label={t('Milestones')} value={milestones} hint={each(xpFor.milestone)} />
        <Stat label={t('Checks')} value={checks} hint={each(xpFor.check)} />
        <Stat label={t('Handoffs')} value={handoffs} hint={each(xpFor.handoff)} />
      </Stats>
    </Group>
  );
}

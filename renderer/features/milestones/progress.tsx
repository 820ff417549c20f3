import { currentStep, progressOf, type Step, t } from '@core/view';
import type { BandProps, RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { BandItem, Meter } from '../../ui/figures';
import styles from './milestones.module.css';

const toneOf = (steps: Step[]) =>
  steps.some(({ status, stale }) => stale === true || status === 'blocked') ? ('warning' as const) : undefined;

function useProgress(runId: string) {
  const steps = useRun(runId, (run) => run.milestones.steps) ?? [];
  const { done, total } = progressOf(steps);
  if (total === 0) return undefined;
  const count = t('{{done}} of {{total}} milestones done', { done, total });
  return { done, total, count, percent: (done / total) * 100, title: currentStep(steps)?.title, tone: toneOf(steps) };
}

export function MilestoneBandItem({ runId, compact }: BandProps) {
  const progress = useProgress(runId);
  if (!progress) return null;
  const { done, total, count, percent, title, tone } = progress;
  return (
    <BandItem
      label={t('Milestones')}
      hint={title ? `${count}: ${title}` : count}
      tone={tone}
      onClick={() => raiseIntent('panel:overview')}
    >
      <Meter label={t('Progress')} percent={percent} tone={tone} width={48} />
      {done}/{total}
      {!compact && title && <span className={styles.current}>{title}</span>}
    </BandItem>
  );
}

export function MilestoneLine({ runId }: RunProps) {
  const progress = useProgress(runId);
  if (!progress) return null;
  const { count, percent, title, tone } = progress;
  return (
    <div className={styles.progress}>
      <Meter label={t('Progress')} percent={percent} tone={tone} width={112} />
      <span>{count}</span>
      <span className={styles.current}>{title}</span>
    </div>
  );
}

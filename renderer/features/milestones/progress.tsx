import { t } from '@core/i18n';
import { currentStep, progressOf, type Step } from '@core/run/milestones/steps';
import { Flag } from 'lucide-react';
import type { BandProps, RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { BandItem } from '../../ui/figures';
import styles from './milestones.module.css';

const toneOf = (steps: Step[]) =>
  steps.some(({ status, stale }) => stale === true || status === 'blocked') ? 'warning' : undefined;

function Progress({ runId, titled, onClick }: RunProps & { titled: boolean; onClick?: () => void }) {
  const steps = useRun(runId, (run) => run.milestones.steps) ?? [];
  const { done, total } = progressOf(steps);
  if (total === 0) return null;
  const title = currentStep(steps)?.title;
  const count = t('{{done}} of {{total}} milestones done', { done, total });
  return (
    <BandItem
      label={t('Milestones')}
      hint={title ? `${count}: ${title}` : count}
      icon={Flag}
      tone={toneOf(steps)}
      onClick={onClick}
    >
      {done}/{total}
      {titled && title && <span className={styles.current}>{title}</span>}
    </BandItem>
  );
}

export const MilestoneBandItem = ({ runId, compact }: BandProps) => (
  <Progress runId={runId} titled={!compact} onClick={() => raiseIntent('panel:overview')} />
);

export const MilestoneLine = ({ runId }: RunProps) => (
  <div className={styles.onCard}>
    <Progress runId={runId} titled />
  </div>
);

import { baseName, isClosed, isVerified, progressOf, type Step, type StepStatus, t } from '@core/view';
import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleSlash,
  FileDiff,
  FlaskConical,
  type LucideIcon,
  OctagonPause,
} from 'lucide-react';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { Badge, Meter } from '../../ui/figures';
import { Group, Muted, Row } from '../../ui/layout';
import type { Tone } from '../../ui/tone';
import styles from './milestones.module.css';

const closedShown = 3;
const filesShown = 3;

const looks: Record<StepStatus, { icon: LucideIcon; tone: Tone; name: () => string }> = {
  todo: { icon: Circle, tone: 'neutral', name: () => t('To do') },
  doing: { icon: CircleDot, tone: 'info', name: () => t('Under way') },
  verifying: { icon: FlaskConical, tone: 'info', name: () => t('Verifying') },
  blocked: { icon: OctagonPause, tone: 'warning', name: () => t('Blocked') },
  done: { icon: CircleCheck, tone: 'neutral', name: () => t('Done') },
  dropped: { icon: CircleSlash, tone: 'neutral', name: () => t('Dropped') },
};

function lookOf({ status, stale }: Step, verified: boolean): (typeof looks)[StepStatus] {
  if (stale) return { ...looks.done, tone: 'warning', name: () => t('Stale') };
  return status === 'done' && verified ? { ...looks.done, tone: 'success', name: () => t('Verified') } : looks[status];
}

function Evidence({ step: { checks, files, stale } }: { step: Step }) {
  const commands = checks.map(({ command }) => command).join(', ');
  const verdict = commands
    ? t('The agent ran {{commands}}', { commands })
    : t('The agent ran no check after its last edit');
  const more = files.length > filesShown ? ` +${files.length - filesShown}` : '';
  return (
    <span className={styles.evidence}>
      <span title={commands}>
        <FlaskConical size={12} />
        {stale ? t('Its files have changed since') : verdict}
      </span>
      {files.length > 0 && (
        <span title={files.join('\n')}>
          <FileDiff size={12} />
          {files.slice(0, filesShown).map(baseName).join(', ') + more}
        </span>
      )}
    </span>
  );
}

function StepRow({ step, verified }: { step: Step; verified: boolean }) {
  const { icon, tone, name } = lookOf(step, verified);
  const hasEvidence = step.status === 'done' && step.files.length + step.checks.length > 0;
  return (
    <Row
      icon={icon}
      tone={tone}
      title={step.status === 'dropped' ? <s>{step.title}</s> : step.title}
      detail={hasEvidence && <Evidence step={step} />}
    >
      {tone === 'neutral' ? <Muted>{name()}</Muted> : <Badge tone={tone}>{name()}</Badge>}
    </Row>
  );
}

export function MilestonesBlock({ runId }: RunProps) {
  const steps = useRun(runId, (run) => run.milestones.steps) ?? [];
  const verified = useRun(runId, isVerified) ?? false;
  const [whole, setWhole] = useState(false);
  const { done, total } = progressOf(steps);
  const older = steps.filter((step) => isClosed(step) && !step.stale).slice(0, -closedShown);
  // The button takes a row too, so hiding one step would save nothing.
  const earlier = older.length > 1 ? older : [];
  const progress = total > 0 && (
    <>
      <Muted>{t('{{done}} of {{total}}', { done, total })}</Muted>
      <Meter label={t('Milestones')} percent={(done / total) * 100} width={64} />
    </>
  );
  return (
    <Group title={t('Milestones')} actions={progress} flush>
      {steps.length === 0 && (
        <EmptyState title={t('No milestones yet')}>{t('Ask the agent to plan the work as milestones.')}</EmptyState>
      )}
      {earlier.length > 0 && (
        <div className={styles.earlier}>
          <Button size="small" variant="ghost" onClick={() => setWhole(!whole)}>
            {whole ? t('Show less') : t('Show {{n}} earlier', { n: earlier.length })}
          </Button>
        </div>
      )}
      {steps.map(
        (step) => (whole || !earlier.includes(step)) && <StepRow key={step.id} step={step} verified={verified} />,
      )}
    </Group>
  );
}

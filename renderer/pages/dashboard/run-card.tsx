import { excerpt, formatPercent, formatUsd, outcomeInWords, runTitle, type RunView, t, translate } from '@core/view';
import { Play, TriangleAlert, X } from 'lucide-react';
import { memo } from 'react';
import { Slot } from '../../shell/slot';
import { send } from '../../state/call';
import { Button, IconButton } from '../../ui/button';
import { BandItem } from '../../ui/figures';
import { Muted, Row } from '../../ui/layout';
import { RunPlace } from '../../ui/run-place';
import { lookOf, OutcomeChip, StateChip } from '../../ui/state-chip';
import { activityWords } from '../session/activity-words';
import styles from './dashboard.module.css';

export interface Opens {
  onOpen: (runId: string) => void;
}

export const RunCard = memo(function RunCard({ run, onOpen }: Opens & { run: RunView }) {
  const { id, project, summary, notices } = run;
  const isAtRest = summary.state === 'idle' && summary.outcome !== undefined;
  const activity = isAtRest ? translate(outcomeInWords(run, summary.outcome)) : activityWords(summary);
  const warning = notices.warnings.at(-1);
  return (
    <article className={styles.run} aria-label={runTitle(run)}>
      <div className={styles.line}>
        <button type="button" className={styles.name} onClick={() => onOpen(id)}>
          {summary.name}
        </button>
        <StateChip summary={summary} />
      </div>
      <div className={styles.line}>
        <RunPlace host={run.host} project={project} branch={summary.branch} />
        {!isAtRest && <span className={styles.activity}>{activity !== lookOf(summary).name() && activity}</span>}
      </div>
      {isAtRest && <p className={styles.reason}>{activity}</p>}
      {warning && (
        <p className={styles.warning}>
          <TriangleAlert size={13} />
          {excerpt(translate(warning.text))}
        </p>
      )}
      <div className={styles.extras}>
        <Slot name="runCard" props={{ runId: id }} />
        <BandItem label={t('Run cost')}>{formatUsd(summary.costUsd)}</BandItem>
        <BandItem label={t('Context')}>{formatPercent(summary.contextPercent)}</BandItem>
        {summary.waiting > 0 && (
          <BandItem label={t('Waiting for you')} tone="warning">
            {summary.waiting}
          </BandItem>
        )}
      </div>
    </article>
  );
});

export function EndedRun({ run: { id: runId, project, summary, process }, onOpen }: Opens & { run: RunView }) {
  const { icon, tone } = lookOf(summary);
  const detail = (
    <>
      <RunPlace project={project} branch={summary.branch} />
      {process.failure && translate(process.failure)}
    </>
  );
  return (
    <Row
      icon={icon}
      tone={process.failure ? 'danger' : tone}
      title={summary.name}
      detail={detail}
      onClick={() => onOpen(runId)}
    >
      {summary.outcome && <OutcomeChip outcome={summary.outcome} flags={summary.flags} />}
      <Muted>{formatUsd(summary.costUsd)}</Muted>
      <Button size="small" icon={Play} onClick={() => send('run.reopen', { runId })}>
        {t('Resume')}
      </Button>
      <IconButton
        size="small"
        icon={X}
        label={t('Move to the history')}
        onClick={() => send('run.dismiss', { runId })}
      />
    </Row>
  );
}

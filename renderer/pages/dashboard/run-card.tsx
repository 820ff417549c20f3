import type { RunView } from '@core/app/run-view';
import { baseName, excerpt, formatPercent, formatUsd } from '@core/format';
import { t, translate } from '@core/i18n';
import { ArrowRightLeft, Hand, Play, TriangleAlert, X } from 'lucide-react';
import { memo } from 'react';
import { Slot } from '../../shell/slot';
import { send } from '../../state/call';
import { Button, IconButton } from '../../ui/button';
import { BandItem } from '../../ui/figures';
import { Muted, Row } from '../../ui/layout';
import { StateChip, stateLooks } from '../../ui/state-chip';
import { activityWords } from '../session/activity-words';
import { ContextMeter, modelName } from '../session/figures';
import styles from './dashboard.module.css';

const showSession = (runId: string) => send('window.show', { name: 'session', runId });

export const RunCard = memo(function RunCard({ run: { id, project, summary, turn, notices } }: { run: RunView }) {
  const activity = activityWords(summary);
  const warning = notices.warnings.at(-1);
  return (
    <article className={styles.run} aria-label={baseName(project)}>
      <div className={styles.line}>
        <button type="button" className={styles.name} title={project} onClick={() => showSession(id)}>
          {baseName(project)}
        </button>
        <span className={styles.activity}>{activity !== stateLooks[summary.state].name() && activity}</span>
        <StateChip state={summary.state} />
      </div>
      {turn.objective && <p className={styles.objective}>{excerpt(turn.objective)}</p>}
      <div className={styles.figures}>
        <BandItem label={t('Context')}>
          <ContextMeter summary={summary} width={112} />
          {formatPercent(summary.contextPercent)}
        </BandItem>
        <BandItem label={t('Run cost')}>{formatUsd(summary.costUsd)}</BandItem>
        {summary.handoffs > 0 && (
          <BandItem label={t('Handoffs')} icon={ArrowRightLeft}>
            {summary.handoffs}
          </BandItem>
        )}
        {summary.waiting > 0 && (
          <BandItem label={t('Waiting for you')} icon={Hand} tone="warning">
            {summary.waiting}
          </BandItem>
        )}
        <span className={styles.model}>{summary.model && modelName(summary.model)}</span>
      </div>
      {warning && (
        <p className={styles.warning}>
          <TriangleAlert size={13} />
          {excerpt(translate(warning.text))}
        </p>
      )}
      <div className={styles.extras}>
        <Slot name="runCard" props={{ runId: id }} />
      </div>
    </article>
  );
});

export function EndedRun({ run: { id: runId, project, summary, turn, process } }: { run: RunView }) {
  const { icon, tone } = stateLooks[summary.state];
  const detail = process.failure ? (
    translate(process.failure)
  ) : (
    <span className={styles.objective}>{excerpt(turn.objective ?? '')}</span>
  );
  return (
    <Row
      icon={icon}
      tone={process.failure ? 'danger' : tone}
      title={baseName(project)}
      detail={detail}
      onClick={() => showSession(runId)}
    >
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

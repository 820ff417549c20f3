import { type CascadeStep, cascadeSteps, type Phrase, type RunSummary, t, threshold, translate } from '@core/view';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { ContextMeter } from '../../pages/session/figures';
import { IconButton } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { DraftField } from './draft-field';
import styles from './chain.module.css';

interface StepRowProps {
  step: CascadeStep;
  number: number;
  count: number;
  /** The threshold of steps that have none of their own. */
  usual: string;
  /** Given for the step that the run is on. */
  summary?: RunSummary;
  skipped?: Phrase;
  unguarded?: Phrase;
  /** Takes the step as it is written in the setting. */
  onEdit: (text: string) => Promise<boolean>;
  onMove: (by: 1 | -1) => void;
  onRemove: () => void;
}

export function StepRow(props: StepRowProps) {
  const { step, number, count, usual, summary, skipped, unguarded, onEdit, onMove, onRemove } = props;
  const name = cascadeSteps.format([{ ...step, threshold: undefined }]);
  const own = step.threshold ? threshold.format(step.threshold) : '';
  const caveat = skipped ?? unguarded;
  return (
    <li className={styles.step} aria-current={summary && 'step'}>
      <span className={styles.number}>{number}</span>
      <DraftField
        label={t('Model of step {{number}}', { number })}
        value={name}
        onCommit={(model) => onEdit(`${model} ${own}`)}
      />
      <DraftField
        label={t('Threshold of step {{number}}', { number })}
        placeholder={usual}
        value={own}
        onCommit={(text) => onEdit(`${name} ${text}`)}
      />
      <span className={styles.buttons}>
        <IconButton
          size="small"
          icon={ArrowUp}
          label={t('Move step {{number}} up', { number })}
          disabled={number === 1}
          onClick={() => onMove(-1)}
        />
        <IconButton
          size="small"
          icon={ArrowDown}
          label={t('Move step {{number}} down', { number })}
          disabled={number === count}
          onClick={() => onMove(1)}
        />
        <IconButton
          size="small"
          icon={X}
          label={t('Remove step {{number}}', { number })}
          disabled={count === 1}
          onClick={onRemove}
        />
      </span>
      {summary && (
        <div className={styles.detail}>
          <Badge tone="accent">{t('Now')}</Badge>
          <ContextMeter summary={summary} />
        </div>
      )}
      {caveat && (
        <div className={styles.detail}>
          <Badge tone="warning">{skipped ? t('Skipped') : t('Unguarded')}</Badge>
          <span>{translate(caveat)}</span>
        </div>
      )}
    </li>
  );
}

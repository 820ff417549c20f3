import { t } from '@core/view';
import type { ReactNode } from 'react';
import { DemoMark } from '../../shell/demo-mark';
import { Slot } from '../../shell/slot';
import type { BandProps, RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { lookOf } from '../../ui/state-chip';
import { activityWords } from './activity-words';
import styles from './band.module.css';

function Activity({ runId }: RunProps) {
  const summary = useRun(runId, (run) => run.summary);
  if (!summary) return null;
  const { icon: Icon, tone } = lookOf(summary);
  const words = activityWords(summary);
  return (
    <output className={styles.activity} aria-label={t('Activity')} aria-live="off" title={words} data-tone={tone}>
      <Icon size={14} />
      <span>{words}</span>
    </output>
  );
}

/** Its children are the window's own buttons. */
export function Band({ runId, compact, children }: BandProps & { children: ReactNode }) {
  return (
    <section
      className={styles.band}
      data-compact={compact}
      data-captions={compact ? 'hidden' : 'above'}
      aria-label={t('Status band')}
    >
      <DemoMark />
      <Activity runId={runId} />
      <div className={styles.lane}>{!compact && <Slot name="lane" props={{ runId }} />}</div>
      <div className={styles.figures}>
        <Slot name="band" props={{ runId, compact }} />
      </div>
      {children}
    </section>
  );
}

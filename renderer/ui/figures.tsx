import { formatPercent } from '@core/view';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './tone';
import { Tooltip } from './tooltip';
import styles from './figures.module.css';

/** A row of `Stat`s. */
export const Stats = ({ children }: { children: ReactNode }) => <div className={styles.stats}>{children}</div>;

export function Stat({ label, value, hint, tone }: { label: string; value: ReactNode; hint?: ReactNode; tone?: Tone }) {
  return (
    <div className={styles.stat}>
      <span>{label}</span>
      <strong data-tone={tone}>{value}</strong>
      {hint && <span>{hint}</span>}
    </div>
  );
}

interface MeterProps {
  label: string;
  /** From 0 to 100, as is the notch. */
  percent: number | undefined;
  notch?: number;
  tone?: Tone;
  /** In pixels. Without it, the meter fills its parent. */
  width?: number;
}

const along = (percent: number): string => `${Math.min(100, Math.max(0, percent))}%`;

export function Meter({ label, percent, notch, tone = 'accent', width }: MeterProps) {
  return (
    <span
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- <meter> cannot hold a notch
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(percent ?? 0)}
      aria-valuetext={formatPercent(percent)}
      className={styles.meter}
      data-tone={tone}
      style={{ width }}
    >
      <span className={styles.fill} style={{ width: along(percent ?? 0) }} />
      {notch !== undefined && <span className={styles.notch} style={{ left: along(notch) }} />}
    </span>
  );
}

export function Badge({
  tone = 'neutral',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}) {
  return (
    <span className={styles.badge} data-tone={tone}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}

export const Kbd = ({ children }: { children: ReactNode }) => <kbd className={styles.kbd}>{children}</kbd>;

interface BandItemProps {
  /** Shown with the figure, where there is room. It is also the tooltip, unless there is a hint. */
  label: string;
  hint?: ReactNode;
  icon?: LucideIcon;
  tone?: Tone;
  onClick?: () => void;
  children: ReactNode;
}

/** One figure on the status band, or on a run's card. */
export function BandItem({ label, hint = label, icon: Icon, tone, onClick, children }: BandItemProps) {
  const Tag = onClick ? 'button' : 'span';
  return (
    <Tooltip text={hint}>
      <Tag className={styles.bandItem} data-tone={tone} data-figure={label} onClick={onClick}>
        <span className={styles.caption}>{label} </span>
        <span className={styles.value}>
          {Icon && <Icon size={13} />}
          {children}
        </span>
      </Tag>
    </Tooltip>
  );
}

import { t } from '@core/view';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert, X } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './button';
import type { Tone } from './tone';
import styles from './feedback.module.css';

/** Its children say what to do next. */
export function EmptyState({
  icon: Icon,
  title,
  action,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className={styles.empty}>
      {Icon && <Icon size={20} />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action && <div>{action}</div>}
    </div>
  );
}

const toneIcons: Partial<Record<Tone, LucideIcon>> = {
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface BannerProps {
  tone?: Tone;
  icon?: LucideIcon;
  actions?: ReactNode;
  onDismiss?: () => void;
  children: ReactNode;
}

export function Banner({
  tone = 'info',
  icon: Icon = toneIcons[tone] ?? Info,
  actions,
  onDismiss,
  children,
}: BannerProps) {
  return (
    <div className={styles.banner} data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon size={15} />
      <div className={styles.message}>
        <div>{children}</div>
        {actions && <div className={styles.actions}>{actions}</div>}
      </div>
      {onDismiss && <Button variant="ghost" size="small" icon={X} aria-label={t('Close')} onClick={onDismiss} />}
    </div>
  );
}

/** Keeps one broken view from taking the window, and its terminal, with it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ cause: String(error) });

  override render() {
    const { cause } = this.state;
    if (cause === undefined) return this.props.children;
    const retry = (
      <Button size="small" onClick={() => this.setState({ cause: undefined })}>
        {t('Try again')}
      </Button>
    );
    return (
      <Banner tone="danger" actions={retry}>
        {t('This part could not be shown: {{cause}}', { cause })}
      </Banner>
    );
  }
}

import { t } from '@core/view';
import { AlertDialog } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './button';
import styles from './overlay.module.css';

interface ConfirmDialogProps extends Pick<AlertDialog.AlertDialogProps, 'open' | 'onOpenChange'> {
  title: string;
  description: ReactNode;
  confirmLabel: string;
  danger?: boolean;
  onConfirm: () => void;
  /** The button that opens it. Without one, give `open` and `onOpenChange`. */
  children?: ReactElement;
}

export function ConfirmDialog({
  title,
  description,
  confirmLabel,
  danger,
  onConfirm,
  children,
  ...root
}: ConfirmDialogProps) {
  return (
    <AlertDialog.Root {...root}>
      {children && <AlertDialog.Trigger asChild>{children}</AlertDialog.Trigger>}
      <AlertDialog.Portal>
        <AlertDialog.Overlay className={styles.scrim} />
        <AlertDialog.Content className={styles.dialog}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          <AlertDialog.Description>{description}</AlertDialog.Description>
          <div className={styles.buttons}>
            <AlertDialog.Cancel asChild>
              <Button>{t('Cancel')}</Button>
            </AlertDialog.Cancel>
            <AlertDialog.Action asChild>
              <Button variant={danger ? 'danger' : 'primary'} onClick={onConfirm}>
                {confirmLabel}
              </Button>
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

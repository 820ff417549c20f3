import { t } from '@core/view';
import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import { dismissToast, useToasts } from '../state/toasts';
import { Button } from './button';
import styles from './overlay.module.css';

export function Toasts() {
  const toasts = useToasts();
  return (
    <Toast.Provider label={t('Message')}>
      {toasts.map(({ text, tone }) => (
        <Toast.Root
          key={text}
          className={styles.toast}
          data-tone={tone}
          duration={tone === 'danger' ? 8000 : 3000}
          onOpenChange={() => dismissToast(text)}
        >
          {tone === 'danger' ? <CircleAlert size={15} /> : <CircleCheck size={15} />}
          <Toast.Description>{text}</Toast.Description>
          <Toast.Close asChild>
            <Button variant="ghost" size="small" icon={X} aria-label={t('Close')} />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className={styles.toasts} label={t('Messages')} />
    </Toast.Provider>
  );
}

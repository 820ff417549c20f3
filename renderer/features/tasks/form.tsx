import { t } from '@core/view';
import { Dialog } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useState, useTransition } from 'react';
import { reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { Switch, TextField } from '../../ui/controls';
import { Banner } from '../../ui/feedback';
import { isEnter } from '../../ui/keys';
import { closeDialog } from './route';
import overlay from '../../ui/overlay.module.css';
import styles from './form.module.css';

/** If `work` rejects, the reason is there to be shown, and what was typed stays. */
export function useSubmit(isComplete: boolean, work: () => Promise<void>) {
  const [refusal, setRefusal] = useState<string>();
  const [isBusy, whileBusy] = useTransition();
  const isReady = isComplete && !isBusy;
  function submit(): void {
    if (!isReady) return;
    setRefusal(undefined);
    whileBusy(() => work().catch((error: unknown) => setRefusal(reasonOf(error))));
  }
  return { isReady, submit, banner: refusal && <Banner tone="danger">{refusal}</Banner> };
}

interface FormDialogProps {
  title: string;
  description: string;
  verb: string;
  isComplete: boolean;
  /** Escape then leaves it open, so that no text is lost. */
  hasNewText: boolean;
  onSubmit: () => Promise<void>;
  children: ReactNode;
}

export function FormDialog({ title, description, verb, isComplete, hasNewText, onSubmit, children }: FormDialogProps) {
  const { isReady, submit, banner } = useSubmit(isComplete, () => onSubmit().then(closeDialog));
  function onKeyDown(event: KeyboardEvent): void {
    if (!isEnter(event) || !(event.metaKey || event.ctrlKey || event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    submit();
  }
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className={overlay.scrim} />
        <Dialog.Content
          className={`${overlay.dialog} ${styles.dialog}`}
          onKeyDown={onKeyDown}
          onInteractOutside={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => hasNewText && event.preventDefault()}
        >
          <Dialog.Title>{title}</Dialog.Title>
          <Dialog.Description>{description}</Dialog.Description>
          {children}
          {banner}
          <div className={overlay.buttons}>
            <Button onClick={closeDialog}>{t('Cancel')}</Button>
            <Button variant="primary" disabled={!isReady} onClick={submit}>
              {verb}
            </Button>
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function Field(props: Parameters<typeof TextField>[0]) {
  return (
    <label className={styles.field}>
      <span>{props.label}</span>
      <TextField {...props} />
    </label>
  );
}

export interface Choices {
  model: string;
  budget: string;
  after: string;
}

interface ChoiceFieldsProps {
  value: Choices;
  onChange: (choices: Choices) => void;
  hasBegun?: boolean;
  /** A list names its own order. */
  isList?: boolean;
}

export function ChoiceFields({ value, onChange, hasBegun, isList }: ChoiceFieldsProps) {
  const bind = (key: keyof Choices) => ({
    value: value[key],
    onChange: (typed: string) => onChange({ ...value, [key]: typed }),
  });
  return (
    <div className={styles.fields}>
      <Field label={t('Model')} placeholder={t('Default')} disabled={hasBegun} {...bind('model')} />
      <Field label={t('Budget per task ($)')} placeholder={t('Default')} {...bind('budget')} />
      {!isList && (
        <Field label={t('Comes after')} placeholder={t('An id, such as t1')} disabled={hasBegun} {...bind('after')} />
      )}
    </div>
  );
}

export function HoldSwitch(props: { value: boolean; onChange: (isHeld: boolean) => void }) {
  return (
    <label className={styles.hold}>
      <Switch label={t('Hold for tonight')} {...props} />
      {t('Hold for tonight')}
    </label>
  );
}

import { t, type Timing, timings } from '@core/view';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState, useTransition } from 'react';
import { reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/controls';
import { Banner } from '../../ui/feedback';
import { isEnter } from '../../ui/keys';
import { Select } from '../../ui/select';
import styles from './queue.module.css';

export interface Draft {
  text: string;
  when: Timing;
}

export const emptyDraft: Draft = { text: '', when: 'turn' };

export const timingNames: Record<Timing, () => string> = {
  next: () => t('At the next safe point'),
  turn: () => t('After this turn'),
  milestone: () => t('After this milestone'),
  context: () => t('In a fresh context'),
};

interface ComposerProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** If it rejects, the reason is shown and the text stays. */
  onSubmit: () => Promise<void>;
  verb: string;
  focused?: boolean;
  /** Further controls, ahead of the button. */
  children?: ReactNode;
}

export function Composer({ draft, onChange, onSubmit, verb, focused, children }: ComposerProps) {
  const [refusal, setRefusal] = useState<string>();
  const [busy, whileBusy] = useTransition();
  const field = useRef<HTMLTextAreaElement>(null);
  const isReady = draft.text.trim() !== '' && !busy;

  useEffect(() => {
    if (focused) field.current?.focus();
  }, [focused]);

  function submit() {
    if (!isReady) return;
    setRefusal(undefined);
    whileBusy(() => onSubmit().catch((error: unknown) => setRefusal(reasonOf(error))));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!isEnter(event)) return;
    event.preventDefault();
    submit();
  }

  return (
    <div className={styles.composer}>
      {refusal && <Banner tone="danger">{refusal}</Banner>}
      <TextArea
        ref={field}
        label={t('Message to queue')}
        placeholder={t('What should the agent do later?')}
        value={draft.text}
        onChange={(text) => onChange({ ...draft, text })}
        onKeyDown={onKeyDown}
      />
      <div className={styles.controls}>
        <Select
          label={t('When')}
          value={draft.when}
          options={timings.map((value) => ({ value, label: timingNames[value]() }))}
          onChange={(when) => onChange({ ...draft, when })}
        />
        {children}
        <Button variant="primary" disabled={!isReady} onClick={submit}>
          {verb}
        </Button>
      </div>
    </div>
  );
}

import { t } from '@core/view';
import { Pencil } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { RunProps } from '../../shell/slots';
import { attempt } from '../../state/call';
import { TextField } from '../../ui/controls';
import { isEnter } from '../../ui/keys';
import styles from './home.module.css';

function selectAll(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}

/** A click or F2 edits it. A name that is refused stays in the box. */
export function RunName({ runId, name }: RunProps & { name: string }) {
  const [draft, setDraft] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  const isCancelled = useRef(false);
  useEffect(() => {
    const listener = ({ key }: globalThis.KeyboardEvent) => key === 'F2' && button.current?.click();
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  function edit(): void {
    isCancelled.current = false;
    setDraft(name);
  }

  async function finish(): Promise<void> {
    const isChanged = draft !== undefined && draft !== name && !isCancelled.current;
    if (isChanged && !(await attempt('run.rename', { runId, name: draft }))) return;
    flushSync(() => setDraft(undefined));
    if (document.activeElement === document.body) button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    isCancelled.current = event.key === 'Escape' && !event.nativeEvent.isComposing;
    if (!isCancelled.current && !isEnter(event)) return;
    event.preventDefault();
    event.currentTarget.blur();
  }

  return draft === undefined ? (
    <button ref={button} type="button" className={styles.name} title={t('Rename (F2)')} onClick={edit}>
      <span>{name}</span>
      <Pencil size={12} />
    </button>
  ) : (
    <span className={styles.naming}>
      <TextField
        ref={selectAll}
        label={t('Name of the run')}
        value={draft}
        onChange={setDraft}
        onKeyDown={onKeyDown}
        onBlur={() => void finish()}
      />
    </span>
  );
}

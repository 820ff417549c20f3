import { useState } from 'react';
import { TextField } from '../../ui/controls';
import { isEnter } from '../../ui/keys';

interface DraftFieldProps {
  label: string;
  placeholder?: string;
  value: string;
  /** Resolves to whether the text was accepted. Text that was not stays in the field. */
  onCommit: (text: string) => Promise<boolean>;
}

export function DraftField({ value, onCommit, ...rest }: DraftFieldProps) {
  const [draft, setDraft] = useState<string>();

  async function commit() {
    if (draft === undefined) return;
    setDraft(undefined);
    if (draft.trim() !== value && !(await onCommit(draft.trim()))) setDraft(draft);
  }

  return (
    <TextField
      {...rest}
      value={draft ?? value}
      onChange={setDraft}
      onBlur={() => void commit()}
      onKeyDown={(event) => {
        if (isEnter(event)) void commit();
        if (event.key !== 'Escape' || draft === undefined) return;
        event.preventDefault();
        setDraft(undefined);
      }}
    />
  );
}

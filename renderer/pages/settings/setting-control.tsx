import { type Field, translate } from '@core/view';
import type { KeyboardEvent } from 'react';
import { Segmented, Switch, TextArea, TextField } from '../../ui/controls';
import { isEnter } from '../../ui/keys';
import { Select } from '../../ui/select';
import { HotkeyRecorder } from './hotkey-recorder';

interface SettingControlProps {
  field: Pick<Field<unknown>, 'control' | 'options' | 'accepts'>;
  label: string;
  nameOption: (option: string) => string;
  /** The setting as text. */
  value: string;
  /** With this, `none` is an empty box that shows it. */
  noneAs?: string;
  /** What was typed and is not yet accepted. */
  draft: string | undefined;
  /** The id of the refusal that is shown, if any. */
  refusalId: string | undefined;
  onDraft: (draft: string | undefined) => void;
  onCommit: (value: string) => void;
}

const maxSegments = 3;

export function SettingControl({
  field,
  label,
  nameOption,
  value,
  noneAs,
  draft,
  refusalId,
  onDraft,
  onCommit,
}: SettingControlProps) {
  const { control, options = [] } = field;
  if (control === 'toggle')
    return <Switch label={label} value={value === 'true'} onChange={(on) => onCommit(String(on))} />;
  if (control === 'hotkey') return <HotkeyRecorder label={label} value={value} onChange={onCommit} />;
  if (control === 'choice') {
    const Choice = options.length > maxSegments ? Select : Segmented;
    return (
      <Choice
        label={label}
        value={value}
        options={options.map((option) => ({ value: option, label: nameOption(option) }))}
        onChange={onCommit}
      />
    );
  }

  function commit() {
    if (draft !== undefined) onCommit(draft);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isEnter(event) && (control === 'text' || event.ctrlKey || event.metaKey)) commit();
    if (event.key !== 'Escape' || draft === undefined) return;
    event.preventDefault();
    onDraft(undefined);
  }

  const Text = control === 'lines' ? TextArea : TextField;
  return (
    <Text
      label={label}
      value={draft ?? (noneAs && value === 'none' ? '' : value)}
      placeholder={control === 'lines' ? translate(field.accepts) : noneAs}
      mono={control === 'lines'}
      aria-invalid={refusalId !== undefined}
      aria-describedby={refusalId}
      onChange={onDraft}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}

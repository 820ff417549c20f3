import { RadioGroup, Switch as RadixSwitch } from 'radix-ui';
import type { ComponentProps } from 'react';
import styles from './controls.module.css';

interface ControlProps<Value> {
  /** Its accessible name; it is not shown. */
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export interface ChoiceProps<Value extends string> extends ControlProps<Value> {
  options: readonly { value: Value; label: string }[];
}

export function Switch({ label, value, onChange, disabled }: ControlProps<boolean>) {
  return (
    <RadixSwitch.Root
      className={styles.switch}
      aria-label={label}
      checked={value}
      onCheckedChange={onChange}
      disabled={disabled}
    >
      <RadixSwitch.Thumb />
    </RadixSwitch.Root>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange, disabled }: ChoiceProps<Value>) {
  return (
    <RadioGroup.Root
      className={styles.segmented}
      aria-label={label}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
      disabled={disabled}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value}>
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

type TextProps<Tag extends 'input' | 'textarea'> = Omit<ComponentProps<Tag>, 'value' | 'onChange' | 'className'> &
  ControlProps<string> & { mono?: boolean };

export function TextField({ label, onChange, mono, ...rest }: TextProps<'input'>) {
  return (
    <input
      aria-label={label}
      spellCheck={false}
      {...rest}
      className={styles.field}
      data-mono={mono}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** It grows with its text, from `rows` lines. */
export function TextArea({ label, onChange, mono, rows = 2, ...rest }: TextProps<'textarea'>) {
  return (
    <textarea
      aria-label={label}
      spellCheck={false}
      style={{ minHeight: `calc(${rows}lh + 12px)` }}
      {...rest}
      className={styles.area}
      data-mono={mono}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

import { Check, ChevronsUpDown } from 'lucide-react';
import { Select as Radix } from 'radix-ui';
import type { ChoiceProps } from './controls';
import styles from './controls.module.css';
import overlay from './overlay.module.css';

export function Select<Value extends string>({ label, value, options, onChange, disabled }: ChoiceProps<Value>) {
  return (
    <Radix.Root value={value} onValueChange={(chosen) => onChange(chosen as Value)} disabled={disabled}>
      <Radix.Trigger className={styles.select} aria-label={label}>
        <Radix.Value />
        <ChevronsUpDown size={13} />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={overlay.menu} position="popper" align="end" sideOffset={4} collisionPadding={8}>
          <Radix.Viewport>
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className={overlay.item}>
                <Radix.ItemText>{option.label}</Radix.ItemText>
                <Radix.ItemIndicator className={overlay.tick}>
                  <Check size={14} />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Tooltip } from './tooltip';
import styles from './button.module.css';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'className'> {
  variant?: 'default' | 'primary' | 'danger' | 'ghost';
  size?: 'small' | 'normal' | 'large';
  icon?: LucideIcon;
}

export function Button({ variant = 'default', size = 'normal', icon: Icon, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      {...rest}
      className={styles.button}
      data-variant={variant}
      data-size={size}
      data-square={children === undefined}
    >
      {Icon && <Icon size={size === 'small' ? 14 : 15} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Omit<ButtonProps, 'children'> & { icon: LucideIcon; label: string }) {
  return (
    <Tooltip text={label}>
      <Button variant="ghost" aria-label={label} {...rest} />
    </Tooltip>
  );
}

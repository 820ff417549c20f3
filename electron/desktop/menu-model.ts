import type { CommandInput, CommandName } from '@core/app/commands';
import type { ShowWindow } from '@core/app/desktop';
import type { MenuItemConstructorOptions } from 'electron';

export type Invocation = { [Name in CommandName]: { name: Name; input: CommandInput<Name> } }[CommandName];

/** A menu item as plain data, so that menus can be compared and tested. */
export interface MenuEntry extends Pick<MenuItemConstructorOptions, 'label' | 'role' | 'type' | 'accelerator'> {
  command?: Invocation;
  /** Sent to the focused window. */
  intent?: string;
  submenu?: MenuEntry[];
}

export const separator: MenuEntry = { type: 'separator' };

export const opens = (label: string, input: ShowWindow): MenuEntry => ({
  label,
  command: { name: 'window.show', input },
});

export const opensSection = (label: string, section: string): MenuEntry =>
  opens(label, { name: 'home', route: { section } });

export const quits = (label: string): MenuEntry => ({ label, command: { name: 'app.quit', input: {} } });

/** An entry that does nothing is a caption, and greyed. */
export function toTemplate(entries: MenuEntry[], choose: (entry: MenuEntry) => void): MenuItemConstructorOptions[] {
  return entries.map((entry) => {
    const { command, intent, submenu, label, ...native } = entry;
    return {
      ...native,
      // A single ampersand would mark a mnemonic, and vanish.
      ...(label !== undefined && { label: label.replaceAll('&', '&&') }),
      ...(submenu && { submenu: toTemplate(submenu, choose) }),
      ...((command ?? intent) && { click: () => choose(entry) }),
      enabled: Boolean(command ?? intent ?? submenu ?? native.role),
    };
  });
}

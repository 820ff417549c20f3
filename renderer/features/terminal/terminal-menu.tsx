import { shortcutFor, t, type TerminalAction } from '@core/view';
import { ContextMenu } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { bridge } from './bridge';
import type { Emulator } from './emulator';

export function TerminalMenu({ emulator, children }: { emulator: Emulator | undefined; children: ReactNode }) {
  const [hasSelection, setHasSelection] = useState(false);
  const chosen = useRef<TerminalAction>(null);

  const item = (action: TerminalAction, label: string, disabled = false) => (
    <ContextMenu.Item className="terminal-menu-item" disabled={disabled} onSelect={() => (chosen.current = action)}>
      {label}
      <kbd>{shortcutFor(action, bridge.platform)}</kbd>
    </ContextMenu.Item>
  );

  // A paste goes to whatever has the focus, so the choice waits until the menu has given it back.
  function performChoice(event: Event) {
    event.preventDefault();
    emulator?.xterm.focus();
    if (chosen.current) emulator?.perform(chosen.current);
    chosen.current = null;
  }

  return (
    <ContextMenu.Root onOpenChange={() => setHasSelection(emulator?.xterm.hasSelection() ?? false)}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="terminal-menu" onCloseAutoFocus={performChoice}>
          {item('copy', t('Copy'), !hasSelection)}
          {item('paste', t('Paste'))}
          {item('selectAll', t('Select all'))}
          {item('find', t('Find'))}
          <ContextMenu.Separator className="terminal-menu-separator" />
          {item('zoomIn', t('Larger text'))}
          {item('zoomOut', t('Smaller text'))}
          {item('zoomReset', t('Default text size'))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

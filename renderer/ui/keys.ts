import { useEffect, useEffectEvent, type KeyboardEvent as ReactKeyboardEvent } from 'react';

export const isMac = window.sentinel.platform === 'darwin';

/** Ctrl with a letter is the terminal's. */
const appModifiers = isMac ? 'Command' : 'Control+Shift';
export const paletteKeys = `${appModifiers}+K`;
export const switcherKeys = `${appModifiers}+P`;

const keyNames: Record<string, string> = isMac
  ? { Control: '⌃', Alt: '⌥', Shift: '⇧', Command: '⌘', CommandOrControl: '⌘', Super: '⌘', Enter: '↩' }
  : { Control: 'Ctrl', CommandOrControl: 'Ctrl' };

/** An Electron accelerator, as this platform writes it. */
export const formatKeys = (accelerator: string): string =>
  accelerator
    .split('+')
    .map((key) => keyNames[key] ?? key)
    .join(isMac ? '' : '+');

/** A plain Enter, and not the one that ends an input method's composition. */
export const isEnter = (event: ReactKeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;

/** For an Escape that no menu, dialog or field took for itself. */
export function useEscape(handler: (event: KeyboardEvent) => void): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (event.key === 'Escape' && !event.defaultPrevented && !event.isComposing) handle(event);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

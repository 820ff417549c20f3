import { useEffect, useEffectEvent } from 'react';

const takesKeys = 'textarea, input:not([type=checkbox]), [role$=dialog], [role=listbox], [role=menu], [role=combobox]';

/** Single keys, by `event.key`, wherever the focus is not in something that takes them itself. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const [target] = event.composedPath();
    const isTaken = event.defaultPrevented || (target instanceof Element && target.closest(takesKeys));
    const action = actions[event.key];
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Only moving repeats: a key that is held must not revert or mark one thing after another.
    if (!event.repeat || /^([jknp]|Arrow\w+)$/.test(event.key)) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handle(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

/** Which is open: the palette of commands, or the switcher, which lists only runs. */
export const usePalette = create<{ open?: 'palette' | 'switcher' }>(() => ({}));

const listeners = new Set<(intent: string) => void>();
/** The latest intent that came before any page listened. */
let early: string | undefined;

/** Hands an intent (`panel`, `panel:<section>`, `palette`, `switcher`, a folder, a route) to this window's page. */
export function raiseIntent(intent: string): void {
  if (intent === 'palette' || intent === 'switcher') return usePalette.setState({ open: intent });
  if (listeners.size === 0) early = intent;
  for (const listener of listeners) listener(intent);
}

export function useIntent(handler: (intent: string) => void): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const listener = (intent: string) => handle(intent);
    listeners.add(listener);
    if (early !== undefined) listener(early);
    early = undefined;
    return () => void listeners.delete(listener);
  }, []);
}

import { useEffect } from 'react';
import { raiseIntent, usePaletteOpen } from '../state/intents';
import { isMac } from '../ui/keys';
import { Isolated } from './slot';
import { load, type RunProps } from './slots';

const Palette = load(() => import('./palette'), 'Palette');

/** Ctrl+K alone is the terminal's. */
export const paletteKeys = isMac ? 'Command+K' : 'Control+Shift+K';

function openOnKeys(event: KeyboardEvent): void {
  if (event.code !== 'KeyK' || event.altKey || !(isMac ? event.metaKey : event.ctrlKey && event.shiftKey)) return;
  event.preventDefault();
  event.stopPropagation();
  raiseIntent('palette');
}

export function PaletteHost({ runId }: Partial<RunProps>) {
  const open = usePaletteOpen();
  useEffect(() => {
    addEventListener('keydown', openOnKeys, true);
    return () => removeEventListener('keydown', openOnKeys, true);
  }, []);
  return <Isolated>{open && <Palette runId={runId} />}</Isolated>;
}

import { useEffect } from 'react';
import { raiseIntent, usePalette } from '../state/intents';
import { isMac } from '../ui/keys';
import { Isolated } from './slot';
import { load, type RunProps } from './slots';

const Palette = load(() => import('./palette'), 'Palette');

const intentByCode: Record<string, string> = { KeyK: 'palette', KeyP: 'switcher' };

function openOnKeys(event: KeyboardEvent): void {
  const intent = intentByCode[event.code];
  if (!intent || event.altKey || !(isMac ? event.metaKey : event.ctrlKey && event.shiftKey)) return;
  event.preventDefault();
  event.stopPropagation();
  raiseIntent(intent);
}

export function PaletteHost({ runId }: Partial<RunProps>) {
  const { open } = usePalette();
  useEffect(() => {
    addEventListener('keydown', openOnKeys, true);
    return () => removeEventListener('keydown', openOnKeys, true);
  }, []);
  return <Isolated>{open && <Palette key={open} runId={runId} onlyRuns={open === 'switcher'} />}</Isolated>;
}

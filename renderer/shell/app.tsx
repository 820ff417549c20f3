import { pickLanguage, setLanguage, windowNames } from '@core/view';
import { Tooltip } from 'radix-ui';
import { useEffect, useState } from 'react';
import { useMirror, useWorld } from '../state/mirror';
import { useReducedMotion, useSettings } from '../state/settings';
import { useToasts } from '../state/toasts';
import { pageFor } from './contributions';
import { PaletteHost } from './palette-host';
import { Isolated } from './slot';
import { load } from './slots';

const Toasts = load(() => import('../ui/toasts'), 'Toasts');

const windowName = windowNames.find((name) => name === location.hash.split('/')[1]) ?? 'home';
const Page = pageFor(windowName);
document.documentElement.dataset.window = windowName;

/** The language whose catalogue is loaded; none until the settings are known. */
function useLanguage(): string | undefined {
  const ready = useMirror((mirror) => mirror.ready);
  const chosen = useSettings()['ui.language'];
  const system = pickLanguage(useWorld('locales') ?? []);
  const wanted = chosen === 'system' ? system : chosen;
  const [loaded, setLoaded] = useState<string>();
  useEffect(() => {
    if (!ready) return;
    document.documentElement.lang = wanted;
    void setLanguage(wanted).then(() => setLoaded(wanted));
  }, [ready, wanted]);
  return loaded;
}

export function App() {
  const runId = windowName === 'home' ? undefined : location.hash.split('/')[2];
  const language = useLanguage();
  const still = useReducedMotion();
  const hasToasts = useToasts((toasts) => toasts.length > 0);
  useEffect(() => void (document.documentElement.dataset.still = String(still)), [still]);
  if (!language) return null;
  return (
    <Tooltip.Provider key={language} delayDuration={400} disableHoverableContent>
      <Isolated>{Page && <Page runId={runId} />}</Isolated>
      {windowName !== 'pet' && <PaletteHost runId={windowName === 'session' ? runId : undefined} />}
      <Isolated>{hasToasts && <Toasts />}</Isolated>
    </Tooltip.Provider>
  );
}

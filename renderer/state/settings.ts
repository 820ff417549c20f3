import { resolveSettings, type Settings, type SettingsLayers } from '@core/view';
import { useMemo, useSyncExternalStore } from 'react';
import { useRun, useWorld } from './mirror';

const noLayers: SettingsLayers = { all: {}, projects: {} };

export const useSettingsLayers = (): SettingsLayers => useWorld('settings') ?? noLayers;

/** The settings for all projects, or for one. */
export function useSettings(project?: string): Settings {
  const layers = useSettingsLayers();
  return useMemo(() => resolveSettings(layers, project), [layers, project]);
}

/** The settings as they hold for one run: its project's, and its own over them. */
export function useRunSettings(runId: string): Settings {
  const run = useRun(runId, ({ project, overrides }) => ({ project, overrides }));
  const settings = useSettings(run?.project);
  return useMemo(() => ({ ...settings, ...run?.overrides }), [settings, run?.overrides]);
}

function mediaHook(query: string): () => boolean {
  const media = matchMedia(query);
  const subscribe = (notify: () => void) => {
    media.addEventListener('change', notify);
    return () => media.removeEventListener('change', notify);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

const usePrefersDark = mediaHook('(prefers-color-scheme: dark)');
const usePrefersStill = mediaHook('(prefers-reduced-motion: reduce)');

export const useTheme = (): 'light' | 'dark' => (usePrefersDark() ? 'dark' : 'light');

export function useReducedMotion(): boolean {
  const system = usePrefersStill();
  const chosen = useSettings()['ui.reduceMotion'];
  return chosen === 'system' ? system : chosen === 'on';
}

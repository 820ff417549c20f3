import type { SettingKey, Settings } from '@core/settings/schema';

export type HotkeyKey = Extract<SettingKey, `hotkeys.${string}`>;

interface Binding {
  key: HotkeyKey;
  accelerator: string;
  /** An earlier hotkey with the same keys, which keeps them. */
  clashesWith?: HotkeyKey;
}

/** One spelling for each combination of keys. */
function canonical(accelerator: string, platform: NodeJS.Platform): string {
  const primary = platform === 'darwin' ? 'super' : 'control';
  const synonyms: Record<string, string> = { commandorcontrol: primary, command: 'super', meta: 'super' };
  const keys = accelerator.toLowerCase().split('+');
  return [...new Set(keys.map((key) => synonyms[key] ?? key))].toSorted().join('+');
}

/** The hotkeys that are on, in the order of `keys`. */
export function planHotkeys(keys: readonly HotkeyKey[], settings: Settings, platform: NodeJS.Platform): Binding[] {
  const owners = new Map<string, HotkeyKey>();
  return keys.flatMap((key) => {
    const accelerator = settings[key];
    if (!accelerator) return [];
    const combination = canonical(accelerator, platform);
    const clashesWith = owners.get(combination);
    if (!clashesWith) owners.set(combination, key);
    return [{ key, accelerator, clashesWith }];
  });
}

import { defaults, settingKeys, type Settings } from './schema';

/** The defaults that differ on this system. On Windows Ctrl+Alt is AltGr, with which many layouts type `@` or `ś`. */
export function systemDefaults(platform: string): Partial<Settings> | undefined {
  if (platform !== 'win32') return undefined;
  const hotkeys = settingKeys.filter((key): key is Extract<typeof key, `hotkeys.${string}`> =>
    key.startsWith('hotkeys.'),
  );
  return Object.fromEntries(hotkeys.map((key) => [key, defaults[key]?.replace('Control+Alt', 'Super+Alt+Shift')]));
}

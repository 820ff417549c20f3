import {
  builtInProfiles,
  ownName,
  ownProfile,
  type Profile,
  profileKeys,
  profileNamed,
  rewriteLayer,
} from '@core/app/profiles/profiles';
import { readLayer, type StoredLayer } from '@core/settings/layers';
import { defaults, type SettingKey, type Settings } from '@core/settings/schema';
import { z } from 'zod';
import type { SettingsStore, StoredSettings } from '../../store/settings-store';

const anyRecord = z.record(z.string(), z.unknown()).catch({});

/** The user's profiles, which settings.json holds beside the settings. */
export const profilesIn = (stored: StoredSettings): StoredLayer => anyRecord.parse(stored.profiles);

export const listProfiles = (stored: StoredSettings): Profile[] => [
  ...builtInProfiles,
  ...Object.entries(profilesIn(stored)).map(([name, layer]) =>
    ownProfile(name, readLayer(anyRecord.parse(layer), 'app').values),
  ),
];

export function withoutProfile(stored: StoredSettings, name: string): StoredSettings {
  const { [profileNamed(listProfiles(stored), name)?.name ?? name]: _removed, ...profiles } = profilesIn(stored);
  return { ...stored, profiles };
}

export function withProfile(stored: StoredSettings, name: string, settings: Settings): StoredSettings {
  const layer = rewriteLayer({}, profileKeys(), settings, defaults);
  return { ...stored, profiles: { ...profilesIn(withoutProfile(stored, name)), [ownName(name)]: layer } };
}

/** Makes `keys` hold the values of `wanted`, for one project or for all. */
export function assign(
  settings: SettingsStore,
  project: string | undefined,
  keys: SettingKey[],
  wanted: Settings,
): void {
  settings.updateLayer(project, (layer) =>
    rewriteLayer(layer, keys, wanted, project === undefined ? defaults : settings.for()),
  );
}

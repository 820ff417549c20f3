import { type Plan, planProfile } from '@core/app/profiles/plan';
import {
  builtInProfiles,
  ownName,
  ownProfile,
  type Profile,
  profileKeys,
  profileNamed,
  overriding,
  settingsOf,
} from '@core/app/profiles/profiles';
import { Refusal } from '@core/phrase';
import { noRunStarts, readLayer, resolveSettings, scopeOf, type StoredLayer } from '@core/settings/layers';
import { defaults, type SettingKey, type Settings } from '@core/settings/schema';
import { undone, undoOf, withValues } from '@core/settings/undo';
import { z } from 'zod';
import type { SettingsStore } from '../../store/settings-store';
import { layerOf, type StoredSettings, withApplied, withLayer } from '../../store/stored-settings';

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

export function withProfile(stored: StoredSettings, name: string, values: Partial<Settings>): StoredSettings {
  const layer = withValues({}, overriding(defaults, { ...defaults, ...values }, profileKeys(), values));
  return { ...stored, profiles: { ...profilesIn(withoutProfile(stored, name)), [ownName(name)]: layer } };
}

/** Takes back the profile that was applied before, and sets what this one is about. */
export function applyProfile(settings: SettingsStore, profile: Profile, project?: string): Plan {
  let plan!: Plan;
  settings.update((stored, layers) => {
    // A limit that cannot be read could be loosened unawares.
    const [limit] = layers.unreadable ?? [];
    if (limit) throw new Refusal(noRunStarts(limit.cause));
    plan = planProfile(profile, layers, project);
    const layer = undone(layerOf(stored, project), stored.applied?.[scopeOf(project)]);
    const keys = Object.keys(plan.values) as SettingKey[];
    const beneath = project === undefined ? defaults : resolveSettings(layers);
    const values = overriding(beneath, settingsOf(profile), keys, profile.values);
    // Normal is where the others start from, so the next one has nothing of it to take back.
    const undo = profile.name === 'normal' ? {} : undoOf(layer, values);
    return withApplied(withLayer(stored, project, withValues(layer, values)), project, undo);
  });
  return plan;
}

import { readLayer, resolveSettings, scopeOf, type SettingsLayers, storedLayer } from '../../settings/layers';
import { loosens } from '../../settings/limits';
import { defaults, type SettingKey, type Settings } from '../../settings/schema';
import { undone } from '../../settings/undo';
import {
  builtInProfiles,
  chosenVerdicts,
  type Difference,
  differences,
  type Profile,
  profileKeys,
  settingsOf,
} from './profiles';

export interface Plan {
  /** What to set, once the profile that was applied before is taken back. */
  values: Partial<Settings>;
  changes: Difference[];
  /** The user's own limits, which the profile would have loosened. */
  kept: SettingKey[];
}

/** Normal names nothing, and turns off what the others turn on. One of the user's own is a picture of everything. */
function keysAbout(profile: Profile, project?: string): SettingKey[] {
  const naming = profile.name === 'normal' ? builtInProfiles : [profile];
  return profileKeys(project).filter((key) => !profile.builtIn || naming.some(({ values }) => key in values));
}

/** A layer as it would be had no profile been applied to it. */
function usersOwn({ all, projects, applied }: SettingsLayers, project?: string): Partial<Settings> {
  const layer = storedLayer(project === undefined ? all : (projects[project] ?? {}));
  return readLayer(undone(layer, applied?.[scopeOf(project)]), 'app').values;
}

/** What applying a profile does, for one project or for all. */
export function planProfile(profile: Profile, layers: SettingsLayers, project?: string): Plan {
  const own = usersOwn(layers, project);
  const from = { ...(project === undefined ? defaults : resolveSettings(layers)), ...own };
  const wanted = settingsOf(profile);
  const chosen = { ...usersOwn(layers), ...own };
  // Normal asks for no limit of its own, so it has no reason to tighten one either.
  const overrules = (key: SettingKey): boolean =>
    loosens(key, from[key], wanted[key]) || (profile.name === 'normal' && loosens(key, wanted[key], from[key]));
  // A budget's action counts even at its default, since a weaker one would lift the budget.
  const isKept = (key: SettingKey): boolean => (key in chosen || /^budget\..*action$/.test(key)) && overrules(key);
  const differing = differences(from, wanted, keysAbout(profile, project)).map(({ key }) => key);
  const keys = [...new Set([...differing, ...chosenVerdicts(profile.values).filter((key) => !(key in chosen))])];
  const values = Object.fromEntries(keys.filter((key) => !isKept(key)).map((key) => [key, wanted[key]]));
  const changes = differences(resolveSettings(layers, project), { ...from, ...values }, profileKeys(project));
  return { values, changes, kept: keys.filter(isKept) };
}

import { type Phrase, phrase, Refusal, verbatim } from '../../phrase';
import { plain } from '../../settings/fields';
import { type StoredLayer, toStored } from '../../settings/layers';
import { defaults, formatSetting, schema, type SettingKey, settingKeys, type Settings } from '../../settings/schema';

export interface Profile {
  /** What the CLI takes. */
  name: string;
  label: Phrase;
  builtIn: boolean;
  /** What differs from the defaults. */
  values: Partial<Settings>;
}

export interface Difference {
  key: SettingKey;
  from: string;
  to: string;
}

export interface ImportResult {
  /** How many values were understood. */
  imported: number;
  problems: Phrase[];
}

interface Scoped {
  /** None for all projects. */
  project?: string;
}

declare module '../commands' {
  interface AppCommands {
    'profile.list'(input: Scoped): (Profile & { changes: Difference[] })[];
    /** `skipped` are the profile's app-wide keys, which one project cannot take. `kept` are the user's limits. */
    'profile.apply'(input: Scoped & { name: string }): {
      changes: Difference[];
      skipped: SettingKey[];
      kept: SettingKey[];
    };
    'profile.save'(input: Scoped & { name: string }): void;
    'profile.delete'(input: { name: string }): void;
    'settings.export'(input: Scoped): string;
    'settings.import'(input: Scoped & { file: string }): ImportResult;
    /** These two ask for the file, and resolve to nothing if the user cancels. */
    'settings.pickExport'(input: Scoped): string | undefined;
    'settings.pickImport'(input: Scoped): ImportResult | undefined;
    'settings.reset'(input: Scoped): void;
  }
}

declare module '../../engine/types' {
  interface World {
    profiles: Profile[];
  }
}

const builtIn = (name: string, label: Phrase, values: Partial<Settings>): Profile => ({
  name,
  label,
  builtIn: true,
  values,
});

export const builtInProfiles: Profile[] = [
  builtIn('normal', phrase('Normal'), {}),
  builtIn('overnight', phrase('Overnight'), {
    away: 'on',
    'permit.enabled': true,
    'stopGuard.enabled': true,
    'cache.keepWarm': true,
    'load.enforcement': 'limit',
    'subagents.mode': 'limit',
    'subagents.limit': 2,
    keepAwake: true,
  }),
  builtIn('frontier-max', phrase('Frontier Max'), {
    'policy.frontier': true,
    'policy.effort': 'xhigh',
    'stopGuard.enabled': true,
  }),
  builtIn('low-resource', phrase('Low Resource'), {
    'load.level': 'low',
    'load.enforcement': 'strict',
    'subagents.mode': 'limit',
    'subagents.limit': 1,
    'load.reducedSampling': true,
  }),
  builtIn('release-qa', phrase('Release QA'), {
    'policy.releaseCheck': true,
    'stopGuard.enabled': true,
    'stopGuard.strictness': 'strict',
    'permissions.commit': 'ask',
    'subagents.mode': 'limit',
    'subagents.limit': 2,
  }),
];

export const ownProfile = (name: string, values: Partial<Settings>): Profile => ({
  name,
  label: verbatim(name),
  builtIn: false,
  values,
});

const spelling = (name: string): string => plain(name).replaceAll(/[\s_-]+/g, '');

export const profileNamed = (profiles: Profile[], name: string): Profile | undefined =>
  profiles.find((profile) => spelling(profile.name) === spelling(name));

export function requireProfile(profiles: Profile[], name: string): Profile {
  const profile = profileNamed(profiles, name);
  if (profile) return profile;
  const names = profiles.map((known) => known.name).join(', ');
  throw new Refusal(phrase('There is no profile named {{name}}. There are: {{names}}.', { name, names }));
}

/** The name for a profile of the user's own. */
export function ownName(input: string): string {
  const name = input.trim();
  if (!/^[\p{L}\p{N}][^\p{Cc}]{0,59}$/u.test(name))
    throw new Refusal(phrase("A profile's name begins with a letter or digit and has up to 60 characters."));
  if (profileNamed(builtInProfiles, name))
    throw new Refusal(phrase('{{name}} is built in. Pick another name.', { name }));
  return name;
}

export const keysFor = (project?: string): SettingKey[] =>
  settingKeys.filter((key) => project === undefined || schema[key].scope === 'run');

/** A profile is a way of working, so it leaves the look, the hotkeys, the paths and the phone alone. */
export const profileKeys = (project?: string): SettingKey[] =>
  keysFor(project).filter((key) => !/^(ui|terminal|hotkeys|paths|phone)\./.test(key));

export const settingsOf = (profile: Profile): Settings => ({ ...defaults, ...profile.values });

export const differences = (from: Settings, to: Settings, keys: SettingKey[]): Difference[] =>
  keys
    .map((key) => ({ key, from: formatSetting(key, from[key]), to: formatSetting(key, to[key]) }))
    .filter((change) => change.from !== change.to);

/** The permit lifts only a verdict that no layer holds, so a chosen one must stay stored even if it is the default. */
export const chosenVerdicts = (chosen: Partial<Settings>): SettingKey[] =>
  settingKeys.filter((key) => /^permissions\.(?!rules)/.test(key) && key in chosen);

/** For `withValues`: gives `keys` the values of `wanted`, by leaving out those that lie `beneath` the layer anyway. */
export function overriding(
  beneath: Settings,
  wanted: Settings,
  keys: SettingKey[],
  chosen: Partial<Settings>,
): StoredLayer {
  const stored = new Set([...differences(beneath, wanted, keys).map(({ key }) => key), ...chosenVerdicts(chosen)]);
  return Object.fromEntries(keys.map((key) => [key, stored.has(key) ? toStored(key, wanted[key]) : undefined]));
}

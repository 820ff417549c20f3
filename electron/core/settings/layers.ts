import { type Phrase, phrase, Refusal } from '../phrase';
import { defaults, formatSetting, parseSetting, schema, type SettingKey, type Settings, toSettingKey } from './schema';
import type { Undo } from './undo';

/** Settings as a file holds them. What is not understood stays in it untouched. */
export type StoredLayer = Record<string, unknown>;

/** What differs from the defaults, for all projects and for single ones (by folder). */
export interface SettingsLayers {
  /** The defaults that differ on this system. They are never stored. */
  system?: Partial<Settings>;
  all: Partial<Settings>;
  projects: Record<string, Partial<Settings>>;
  /** What takes back the profile that was applied last, by `scopeOf`. */
  applied?: Record<string, Undo>;
  /** The budgets and permissions that cannot be read. One with no project concerns them all. */
  unreadable?: { project?: string; cause: Phrase }[];
}

export const scopeOf = (project?: string): string => project ?? 'all';

export const noRunStarts = (cause: Phrase): Phrase =>
  phrase('No run starts until settings.json is put right. {{cause}}', { cause });

/** Why no run may start in this project, if that is so. */
export function unreadableLimit(layers: SettingsLayers | undefined, project: string): Phrase | undefined {
  const limit = layers?.unreadable?.find((one) => (one.project ?? project) === project);
  return limit && noRunStarts(limit.cause);
}

export const resolveSettings = (layers: SettingsLayers, project?: string): Settings => ({
  ...defaults,
  ...layers.system,
  ...layers.all,
  ...(project === undefined ? {} : layers.projects[project]),
});

export function assertProjectScope(key: SettingKey): void {
  if (schema[key].scope === 'app')
    throw new Refusal(phrase('{{key}} applies to the whole app, not to one project.', { key }));
}

/** Keeps every value that is valid, and names each key that is not. */
export function readLayer(
  stored: StoredLayer,
  scope: 'app' | 'run',
): { values: Partial<Settings>; problems: Phrase[] } {
  const values: Record<string, unknown> = {};
  const problems: Phrase[] = [];
  for (const [name, input] of Object.entries(stored)) {
    try {
      const key = toSettingKey(name);
      if (scope === 'run') assertProjectScope(key);
      values[key] = parseSetting(key, input);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(error.reason);
    }
  }
  return { values, problems };
}

export const toStored = <Key extends SettingKey>(key: Key, value: Settings[Key]): unknown =>
  typeof value === 'object' ? formatSetting(key, value) : value;

export const storedLayer = (values: Partial<Settings>): StoredLayer =>
  Object.fromEntries(
    (Object.keys(values) as SettingKey[]).map((key) => [key, toStored(key, (values as Settings)[key])]),
  );

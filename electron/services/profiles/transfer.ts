import { stat } from 'node:fs/promises';
import { type ImportResult, keysFor } from '@core/app/profiles/profiles';
import { phrase, Refusal } from '@core/phrase';
import { readLayer, type StoredLayer, toStored } from '@core/settings/layers';
import { defaults, type SettingKey, type Settings } from '@core/settings/schema';
import { z } from 'zod';
import { readEditedJson } from '../../store/json-file';
import { currentFormat } from '../../store/migrations';
import type { SettingsStore } from '../../store/settings-store';
import { causeOf } from '../../store/trouble';
import { assign, profilesIn, withProfile } from './profile-store';

const maxFileBytes = 16 * 1024 * 1024;

const layer = z.record(z.string(), z.unknown());
const layers = z.record(z.string(), layer).default({});
/** As settings.json. Keys at the top level count as those under `all`, so a plain list of settings is read too. */
const exported = z.looseObject({
  format: z.coerce.number().int().optional(),
  all: layer.default({}),
  projects: layers,
  profiles: layers,
});

export async function readJsonFile<Value>(file: string, shape: z.ZodType<Value>): Promise<Value> {
  try {
    const stats = await stat(file);
    if (!stats.isFile() || stats.size > maxFileBytes) throw new Error('it is not a file of up to 16 MB');
    return shape.parse(readEditedJson(file));
  } catch (error) {
    throw new Refusal(phrase('Could not read {{path}}: {{cause}}.', { path: file, cause: causeOf(error) }));
  }
}

/** Defaults are written out too, so that an import brings back all that was changed since. */
export function exportSettings(settings: SettingsStore, project?: string): string {
  const all = Object.fromEntries(keysFor(project).map((key) => [key, toStored(key, settings.for(project)[key])]));
  const rest = project === undefined && { projects: settings.stored.projects, profiles: profilesIn(settings.stored) };
  return JSON.stringify({ format: currentFormat, all, ...rest }, undefined, 2);
}

/** Takes each value that is valid, names each that is not, and leaves other settings as they are. */
export function importLayer(settings: SettingsStore, stored: StoredLayer, project?: string): ImportResult {
  const { values, problems } = readLayer(stored, project === undefined ? 'app' : 'run');
  const keys = Object.keys(values) as SettingKey[];
  if (keys.length > 0) assign(settings, project, keys, { ...defaults, ...values });
  return { imported: keys.length, problems };
}

/** A project's own value stays its own, also where it equals the one for all projects today. */
function importProject(settings: SettingsStore, folder: string, stored: StoredLayer): ImportResult {
  const { values, problems } = readLayer(stored, 'run');
  const own = (Object.keys(values) as SettingKey[]).map(
    (key) => [key, toStored(key, (values as Settings)[key])] as const,
  );
  settings.updateLayer(folder, (before) => ({ ...before, ...Object.fromEntries(own) }));
  return { imported: own.length, problems };
}

function importProfile(settings: SettingsStore, name: string, stored: StoredLayer): ImportResult {
  const { values, problems } = readLayer(stored, 'app');
  try {
    settings.update((before) => withProfile(before, name, { ...defaults, ...values }));
    return { imported: Object.keys(values).length, problems };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { imported: 0, problems: [error.reason] };
  }
}

export async function importSettings(settings: SettingsStore, file: string, project?: string): Promise<ImportResult> {
  const { format = currentFormat, all, projects, profiles, ...loose } = await readJsonFile(file, exported);
  if (format > currentFormat)
    throw new Refusal(
      phrase('{{path}} was written by a newer Sentinel and is left as it is. Please update.', { path: file }),
    );
  const results = [importLayer(settings, { ...loose, ...all }, project)];
  if (project === undefined) {
    for (const [folder, stored] of Object.entries(projects)) results.push(importProject(settings, folder, stored));
    for (const [name, stored] of Object.entries(profiles)) results.push(importProfile(settings, name, stored));
  }
  return {
    imported: results.reduce((sum, { imported }) => sum + imported, 0),
    problems: results.flatMap(({ problems }) => problems),
  };
}

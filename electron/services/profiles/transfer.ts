import { stat } from 'node:fs/promises';
import { chosenVerdicts, type ImportResult, keysFor, overriding } from '@core/app/profiles/profiles';
import { hidden, maskData } from '@core/mask';
import { phrase, Refusal } from '@core/phrase';
import { readLayer, type StoredLayer, storedLayer, toStored } from '@core/settings/layers';
import { defaults, type SettingKey } from '@core/settings/schema';
import { z } from 'zod';
import { readEditedJson } from '../../store/json-file';
import { currentFormat } from '../../store/migrations';
import { projectKey } from '../../store/project-key';
import type { SettingsStore } from '../../store/settings-store';
import { folderProblem } from '../../store/stored-settings';
import { causeOf } from '../../store/trouble';
import { profilesIn, withProfile } from './profile-store';

const maxFileBytes = 16 * 1024 * 1024;

const layer = z.record(z.string(), z.unknown());
const layers = z.record(z.string(), layer).default({});
/** As settings.json. Keys at the top level count as those under `all`, so a plain list of settings is read too. */
const exported = z.looseObject({
  format: z.coerce.number().int().optional(),
  all: layer.default({}),
  /** The permissions under `all` that the user set, which their values cannot tell. */
  chosen: z.array(z.string()).optional(),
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
  const own = project === undefined ? {} : settings.layers.projects[projectKey(project)];
  const chosen = chosenVerdicts({ ...settings.layers.all, ...own });
  return JSON.stringify(maskData({ format: currentFormat, all, chosen, ...rest }), undefined, 2);
}

/** What an export masked must not take the place of the real value. */
function readExported(stored: StoredLayer, scope: 'app' | 'run'): ReturnType<typeof readLayer> {
  const masked = Object.keys(stored).filter((key) => JSON.stringify(stored[key])?.includes(hidden));
  const whole = Object.entries(stored).filter(([key]) => !masked.includes(key));
  const { values, problems } = readLayer(Object.fromEntries(whole), scope);
  const lost = masked.map((key) => phrase('{{key}} held a secret, which the export left out.', { key }));
  return { values, problems: [...problems, ...lost] };
}

/** Takes each value that is valid, names each that is not, and leaves other settings as they are. */
export function importLayer(
  settings: SettingsStore,
  stored: StoredLayer,
  project?: string,
  chosenThere: string[] = [],
): ImportResult {
  const { values, problems } = readExported(stored, project === undefined ? 'app' : 'run');
  const keys = Object.keys(values) as SettingKey[];
  const beneath = project === undefined ? { ...defaults, ...settings.layers.system } : settings.for();
  const own = project === undefined ? settings.layers.all : settings.layers.projects[projectKey(project)];
  const chosen = { ...own, ...Object.fromEntries(Object.entries(values).filter(([key]) => chosenThere.includes(key))) };
  if (keys.length > 0) settings.choose(overriding(beneath, { ...defaults, ...values }, keys, chosen), project);
  return { imported: keys.length, problems };
}

/** A project's own value stays its own, also where it equals the one for all projects today. */
function importProject(settings: SettingsStore, folder: string, stored: StoredLayer): ImportResult {
  const problem = folderProblem(projectKey(folder));
  if (problem) return { imported: 0, problems: [problem] };
  const { values, problems } = readExported(stored, 'run');
  settings.choose(storedLayer(values), projectKey(folder));
  return { imported: Object.keys(values).length, problems };
}

function importProfile(settings: SettingsStore, name: string, stored: StoredLayer): ImportResult {
  const { values, problems } = readExported(stored, 'app');
  try {
    settings.update((before) => withProfile(before, name, values));
    return { imported: Object.keys(values).length, problems };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { imported: 0, problems: [error.reason] };
  }
}

export async function importSettings(settings: SettingsStore, file: string, project?: string): Promise<ImportResult> {
  const {
    format = currentFormat,
    all,
    chosen = [],
    projects,
    profiles,
    applied: _applied,
    ...loose
  } = await readJsonFile(file, exported);
  if (format > currentFormat)
    throw new Refusal(
      phrase('{{path}} was written by a newer Sentinel and is left as it is. Please update.', { path: file }),
    );
  const results = [importLayer(settings, { ...loose, ...all }, project, [...chosen, ...Object.keys(loose)])];
  if (project === undefined) {
    for (const [folder, stored] of Object.entries(projects)) results.push(importProject(settings, folder, stored));
    for (const [name, stored] of Object.entries(profiles)) results.push(importProfile(settings, name, stored));
  }
  return {
    imported: results.reduce((sum, { imported }) => sum + imported, 0),
    problems: results.flatMap(({ problems }) => problems),
  };
}

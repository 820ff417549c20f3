import { win32 } from 'node:path';
import { type Phrase, phrase } from '@core/phrase';
import { plain } from '@core/settings/fields';
import { readLayer, scopeOf, type SettingsLayers, type StoredLayer } from '@core/settings/layers';
import { isLimit, looksLikeLimit } from '@core/settings/limits';
import { settingKeys, type Settings } from '@core/settings/schema';
import { type Undo, withValues } from '@core/settings/undo';
import { z } from 'zod';
import { projectKey } from './project-key';

const layer = z.record(z.string(), z.unknown());
const undo = z.record(z.string(), z.object({ before: z.unknown().optional(), after: z.unknown().optional() }));
const layout = z.looseObject({
  all: layer.default({}),
  projects: z.record(z.string(), layer).default({}),
  applied: z.record(z.string(), undo).optional().catch(undefined),
});

export type StoredSettings = z.output<typeof layout>;

const isSetting = ([name]: [string, unknown]): boolean => settingKeys.some((key) => plain(key) === plain(name));

/** A setting that was typed beside `all` is meant to be in it, and two spellings of a folder are one project. */
export const storedSettings = layout.transform(({ all, projects: typed, ...rest }): StoredSettings => {
  const entries = Object.entries(rest);
  const others = Object.fromEntries(entries.filter((entry) => !isSetting(entry)));
  const projects = new Map<string, StoredLayer>();
  for (const [folder, values] of Object.entries(typed)) {
    const key = projectKey(folder);
    projects.set(key, withValues(projects.get(key) ?? {}, values));
  }
  const strays = Object.fromEntries(entries.filter(isSetting));
  return { all: withValues(all, strays), projects: Object.fromEntries(projects), ...others };
});

export const layerOf = (stored: StoredSettings, project?: string): StoredLayer =>
  project === undefined ? stored.all : (stored.projects[projectKey(project)] ?? {});

export const withLayer = (stored: StoredSettings, project: string | undefined, values: StoredLayer): StoredSettings =>
  project === undefined
    ? { ...stored, all: values }
    : { ...stored, projects: { ...stored.projects, [projectKey(project)]: values } };

export function withApplied(stored: StoredSettings, project: string | undefined, last: Undo): StoredSettings {
  const scopes = Object.entries({ ...stored.applied, [scopeOf(project)]: last });
  const pending = scopes.filter(([, keys]) => Object.keys(keys).length > 0);
  return { ...stored, applied: pending.length > 0 ? Object.fromEntries(pending) : undefined };
}

/** Another system's full path passes, as it comes with an import. */
export const folderProblem = (folder: string): Phrase | undefined =>
  win32.isAbsolute(folder) ? undefined : phrase('The project {{folder}} needs its full path.', { folder });

const limitsIn = (values: Partial<Settings> = {}): Partial<Settings> =>
  Object.fromEntries(Object.entries(values).filter(([key]) => isLimit(key)));

/** What the file says, and what is wrong in it. Where a limit cannot be read, those of `lastGood` stay in force. */
export function readLayers(stored: StoredSettings, lastGood: SettingsLayers) {
  const { all, projects, applied, profiles: _profiles, ...strays } = stored;
  const problems: Phrase[] = [];
  const unreadable: NonNullable<SettingsLayers['unreadable']> = [];

  function read(entries: StoredLayer, project?: string): Partial<Settings> {
    const scope = project === undefined ? 'app' : 'run';
    const values: Partial<Settings> = {};
    for (const [name, value] of Object.entries(entries)) {
      const line = readLayer({ [name]: value }, scope);
      Object.assign(values, line.values);
      for (const cause of line.problems) note(cause, looksLikeLimit(name, value), project);
    }
    return values;
  }

  function note(cause: Phrase, isAboutLimit: boolean, project?: string): void {
    if (isAboutLimit) unreadable.push({ project, cause });
    else problems.push(cause);
  }

  const layers: SettingsLayers = { all: read({ ...strays, ...all }), projects: {}, applied, unreadable };
  for (const [folder, entries] of Object.entries(projects)) {
    const problem = folderProblem(folder);
    if (problem) note(problem, looksLikeLimit('', entries));
    else layers.projects[folder] = read(entries, folder);
  }
  if (unreadable.length === 0) return { layers, problems };

  layers.all = { ...limitsIn(lastGood.all), ...layers.all };
  for (const [folder, values] of Object.entries(lastGood.projects))
    layers.projects[folder] = { ...limitsIn(values), ...layers.projects[folder] };
  return { layers, problems };
}

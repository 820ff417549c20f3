import { EventEmitter } from 'node:events';
import { watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { phrase } from '@core/phrase';
import {
  assertProjectScope,
  readLayer,
  resolveSettings,
  type SettingsLayers,
  type StoredLayer,
  toStored,
} from '@core/settings/layers';
import { formatSetting, parseSetting, settingKeys, type Settings, toSettingKey } from '@core/settings/schema';
import { z } from 'zod';
import type { Document } from './document';
import type { Store } from './store';
import type { Reporter } from './trouble';

const layer = z.record(z.string(), z.unknown());
const layout = z.looseObject({ all: layer.default({}), projects: z.record(z.string(), layer).default({}) });

export type StoredSettings = z.output<typeof layout>;

const isSetting = ([name]: [string, unknown]): boolean => settingKeys.some((key) => key === name);

/** A setting that was typed beside `all` is meant to be in it. */
const shape = layout.transform(({ all, projects, ...rest }): StoredSettings => {
  const entries = Object.entries(rest);
  const others = Object.fromEntries(entries.filter((entry) => !isSetting(entry)));
  return { all: { ...all, ...Object.fromEntries(entries.filter(isSetting)) }, projects, ...others };
});

/** Editors save in several steps; reading between them would see half a file. */
const editSettlesMs = 300;

export class SettingsStore extends EventEmitter<{ changed: [] }> {
  layers: SettingsLayers = { all: {}, projects: {} };
  readonly #document: Document<StoredSettings>;
  readonly #reporter: Reporter;
  readonly #resolved = new Map<string | undefined, Settings>();
  readonly #problemIds: string[] = [];

  constructor(store: Store, reporter: Reporter) {
    super();
    this.setMaxListeners(0);
    this.#reporter = reporter;
    this.#document = store.document('settings', shape, { all: {}, projects: {} });
    this.#apply();
  }

  get stored(): StoredSettings {
    return this.#document.value;
  }

  /** The same object until something changes. */
  for(project?: string): Settings {
    const settings = this.#resolved.get(project) ?? resolveSettings(this.layers, project);
    this.#resolved.set(project, settings);
    return settings;
  }

  get(name: string, project?: string): string {
    const key = toSettingKey(name);
    return formatSetting(key, this.for(project)[key]);
  }

  set(name: string, input: unknown, project?: string): string {
    const key = toSettingKey(name);
    if (project !== undefined) assertProjectScope(key);
    const value = parseSetting(key, input);
    this.updateLayer(project, (stored) => ({ ...stored, [key]: toStored(key, value) }));
    return formatSetting(key, value);
  }

  unset(name: string, project?: string): void {
    const key = toSettingKey(name);
    this.updateLayer(project, ({ [key]: _removed, ...rest }) => rest);
  }

  updateLayer(project: string | undefined, change: (stored: StoredLayer) => StoredLayer): void {
    this.update((stored) =>
      project === undefined
        ? { ...stored, all: change(stored.all) }
        : { ...stored, projects: { ...stored.projects, [project]: change(stored.projects[project] ?? {}) } },
    );
  }

  /** Reads the file first, so that an edit by hand is not lost. */
  update(change: (stored: StoredSettings) => StoredSettings): void {
    this.#document.reload();
    try {
      this.#document.save(change(this.stored));
    } finally {
      this.#apply();
    }
  }

  followEdits(): void {
    const { path } = this.#document;
    let timer: NodeJS.Timeout | undefined;
    const onChange = (_change: string, name: string | null): void => {
      if (name !== basename(path)) return;
      clearTimeout(timer);
      timer = setTimeout(() => {
        const before = JSON.stringify(this.stored);
        this.#document.reload();
        if (JSON.stringify(this.stored) !== before) this.#apply();
      }, editSettlesMs);
    };
    try {
      watch(dirname(path), { persistent: false }, onChange);
    } catch {
      // Linux allows each user only so many watches, and editors use them up.
      this.#reporter.report('settings-watch', phrase('Edits to {{path}} apply only after a restart.', { path }));
    }
  }

  #apply(): void {
    for (const id of this.#problemIds.splice(0)) this.#reporter.clear(id);
    const read = (stored: StoredLayer, scope: 'app' | 'run'): Partial<Settings> => {
      const { values, problems } = readLayer(stored, scope);
      for (const problem of problems) {
        const id = `setting-${this.#problemIds.length}`;
        this.#problemIds.push(id);
        this.#reporter.report(id, phrase('A line of settings.json is ignored: {{problem}}', { problem }));
      }
      return values;
    };
    const { all, projects: byFolder, profiles: _profiles, ...strays } = this.stored;
    const projects = Object.entries(byFolder).map(([folder, stored]) => [folder, read(stored, 'run')]);
    this.layers = { all: read({ ...strays, ...all }, 'app'), projects: Object.fromEntries(projects) };
    this.#resolved.clear();
    this.emit('changed');
  }
}

import { EventEmitter } from 'node:events';
import { watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import {
  assertProjectScope,
  noRunStarts,
  resolveSettings,
  scopeOf,
  type SettingsLayers,
  type StoredLayer,
  storedLayer,
  toStored,
  unreadableLimit,
} from '@core/settings/layers';
import { formatSetting, parseSetting, type Settings, toSettingKey } from '@core/settings/schema';
import { systemDefaults } from '@core/settings/system-defaults';
import { type Undo, undone, undoOf, withValues } from '@core/settings/undo';
import type { Document } from './document';
import { whileLocked } from './file-lock';
import { projectKey } from './project-key';
import type { Store } from './store';
import { layerOf, readLayers, type StoredSettings, storedSettings, withApplied, withLayer } from './stored-settings';
import type { Reporter } from './trouble';

/** Editors save in several steps; reading between them would see half a file. */
const editSettlesMs = 300;

export class SettingsStore extends EventEmitter<{ changed: [] }> {
  layers: SettingsLayers = { all: {}, projects: {} };
  readonly #document: Document<StoredSettings>;
  readonly #reporter: Reporter;
  readonly #resolved = new Map<string | undefined, Settings>();
  #problems: Phrase[] = [];
  #inForce?: { stored: StoredSettings; locked?: Phrase };

  constructor(store: Store, reporter: Reporter) {
    super();
    this.setMaxListeners(0);
    this.#reporter = reporter;
    this.#document = store.editedDocument('settings', storedSettings, { all: {}, projects: {} });
    this.#apply();
  }

  get stored(): StoredSettings {
    return this.#document.value;
  }

  /** The same object until something changes. */
  for(project?: string): Settings {
    const settings = this.#resolved.get(project) ?? resolveSettings(this.layers, project && projectKey(project));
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
    this.choose({ [key]: toStored(key, value) }, project);
    return formatSetting(key, value);
  }

  unset(name: string, project?: string): void {
    this.choose({ [toSettingKey(name)]: undefined }, project);
  }

  /** Makes these values the user's own, which no later profile takes back. An undefined one is unset. */
  choose(values: StoredLayer, project?: string): void {
    this.update((stored) => {
      const stillApplied = Object.entries(stored.applied?.[scopeOf(project)] ?? {}).filter(([key]) => !(key in values));
      const changed = withLayer(stored, project, withValues(layerOf(stored, project), values));
      return withApplied(changed, project, Object.fromEntries(stillApplied));
    });
  }

  /** Sets values for a while. What it returns can be stored, and given to `takeBack`. */
  applyValues(values: Partial<Settings>, project?: string): Undo {
    const changes = storedLayer(values);
    let undo: Undo = {};
    this.update((stored) => {
      undo = undoOf(layerOf(stored, project), changes);
      return withLayer(stored, project, withValues(layerOf(stored, project), changes));
    });
    return undo;
  }

  /** Puts back what `applyValues` replaced, but for what the user has changed since. */
  takeBack(undo: Undo, project?: string): void {
    this.update((stored) => withLayer(stored, project, undone(layerOf(stored, project), undo)));
  }

  /** Keeps only the user's profiles. It is also the way out of a file that cannot be read, which is set aside. */
  reset(): void {
    this.#document.reload({ setAside: true });
    this.update(({ profiles }) => ({ all: {}, projects: {}, profiles }));
  }

  /** Reads the file first, so that neither an edit by hand nor another process's change is lost. */
  update(change: (stored: StoredSettings, layers: SettingsLayers) => StoredSettings): void {
    // Listeners may change settings themselves, so they hear of a change only outside the lock.
    try {
      whileLocked(this.#document.path, () => {
        this.#document.reload();
        this.#document.save(change(this.stored, readLayers(this.stored, this.layers).layers));
      });
    } finally {
      this.#apply();
    }
  }

  /** Throws a Refusal while a budget or a permission that holds in this project cannot be read. */
  requireLimits(project: string): void {
    this.#reload();
    const reason = unreadableLimit(this.layers, project);
    if (reason) throw new Refusal(reason);
  }

  followEdits(): void {
    const { path } = this.#document;
    let timer: NodeJS.Timeout | undefined;
    const onChange = (_change: string, name: string | null): void => {
      if (name !== basename(path)) return;
      clearTimeout(timer);
      timer = setTimeout(() => this.#reload(), editSettlesMs);
    };
    try {
      watch(dirname(path), { persistent: false }, onChange);
    } catch {
      // Linux allows each user only so many watches, and editors use them up.
      this.#reporter.report('settings-watch', phrase('Edits to {{path}} apply only after a restart.', { path }));
    }
  }

  #reload(): void {
    this.#document.reload();
    this.#apply();
  }

  #apply(): void {
    const { value: stored, locked } = this.#document;
    if (isDeepStrictEqual(this.#inForce, { stored, locked })) return;
    this.#inForce = { stored, locked };
    const { layers, problems } = readLayers(stored, this.layers);
    this.#report([
      ...(layers.unreadable ?? []).map(({ cause }) => noRunStarts(cause)),
      ...problems.map((problem) => phrase('A line of settings.json is ignored: {{problem}}', { problem })),
    ]);
    // The document has reported why it is locked.
    this.layers = locked ? { ...layers, unreadable: [{ cause: locked }] } : layers;
    const system = systemDefaults(process.platform);
    if (system) this.layers = { ...this.layers, system };
    this.#resolved.clear();
    this.emit('changed');
  }

  #report(problems: Phrase[]): void {
    for (const index of this.#problems.keys()) this.#reporter.clear(`setting-${index}`);
    this.#problems = problems;
    for (const [index, problem] of problems.entries()) this.#reporter.report(`setting-${index}`, problem);
  }
}

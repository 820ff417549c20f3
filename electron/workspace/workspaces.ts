import { createHash } from 'node:crypto';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import type { Run } from '@core/engine/types';
import { folderOf } from '@core/run/workspace/feature';
import type { Settings } from '@core/settings/schema';
import type { Store } from '../store/store';
import type { Reporter } from '../store/trouble';
import type { Git } from '../system/git';
import { gigabyte, ledgerIn } from './ledger';
import { type Surroundings, type Visitor, Workspace } from './workspace';

const real = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);

export const visitorOf = (run: Run, settings: Settings): Visitor => ({
  runId: run.id,
  maxBytes: settings['checkpoints.maxGigabytes'] * gigabyte,
  notesFile: run.notes.path && relative(folderOf(run), run.notes.path).replaceAll('\\', '/'),
});

/** One workspace for each folder, however its path is spelled. */
export class Workspaces {
  readonly #store: Store;
  readonly #path: string;
  readonly #surroundings: Surroundings;
  readonly #open = new Map<string, Workspace>();

  constructor(store: Store, git: Git, reporter: Reporter) {
    this.#store = store;
    this.#path = join(store.home, 'workspaces');
    this.#surroundings = { git, reporter, sentinelHome: real(store.home), userHome: real(homedir()) };
  }

  at(path: string): Workspace {
    const folder = real(path);
    const name = createHash('sha256').update(folder).digest('hex').slice(0, 16);
    const workspace = this.#open.get(folder) ?? new Workspace(folder, join(this.#path, name), this.#surroundings);
    this.#open.set(folder, workspace);
    return workspace;
  }

  /** Thins all checkpoints, and deletes those of deleted runs. A store that fails keeps no other from its turn. */
  async tidy(): Promise<void> {
    const failures = [];
    for (const name of existsSync(this.#path) ? readdirSync(this.#path) : []) {
      const { folder } = ledgerIn(join(this.#path, name), '', this.#surroundings.reporter).value;
      try {
        if (folder) await this.at(folder).tidy((runId) => existsSync(this.#store.runFolder(runId)));
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}

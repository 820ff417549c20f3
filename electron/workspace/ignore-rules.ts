import { statSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { asFields, fieldsOf, type Git } from '../system/git';
import { foldersAbove } from './manifest';
import type { ObjectStore } from './object-store';

/** Says what the user's own git ignores in a folder, which it only reads. */
export class IgnoreRules {
  readonly #git: Git;
  readonly #store: ObjectStore;
  #repository?: { path: string; ignoresFolder: boolean };
  #tracked?: { stamp: string; paths: Set<string> };

  constructor(git: Git, store: ObjectStore) {
    this.#git = git;
    this.#store = store;
  }

  /** Finds the folder's repository, which can come and go, and returns its HEAD. */
  async look(): Promise<string | undefined> {
    const { folder } = this.#store;
    const query = ['rev-parse', '--absolute-git-dir', '--show-prefix', '--verify', '--quiet', 'HEAD'];
    const [path, prefix, head] = (await this.#git.text(folder, query, { accept: [1, 128] })).split('\n');
    if (!path) this.#repository = undefined;
    else if (path !== this.#repository?.path) {
      // As under a repository of dotfiles that ignores everything else. Such a folder counts as a plain one.
      const check = ['check-ignore', '--no-index', folder];
      const ignoresFolder = Boolean(prefix && (await this.#git.text(folder, check, { accept: [1] })));
      this.#repository = { path, ignoresFolder };
    }
    return head || undefined;
  }

  /** Those of `paths` that a rule matches and that are not tracked. */
  async ignoredAmong(paths: string[]): Promise<Set<string>> {
    if (paths.length === 0) return new Set();
    const args = ['check-ignore', '--no-index', '-z', '--stdin'];
    // A leading `./` keeps a name such as `:x` from being read as a pattern.
    const options = { input: asFields(paths.map((path) => `./${path}`)), accept: [1], timeout: minute };
    const output =
      this.#repository?.ignoresFolder === false
        ? await this.#git.text(this.#store.folder, args, options)
        : await this.#store.text(args, options);
    return this.untrackedAmong(fieldsOf(output).map((path) => path.slice(2)));
  }

  /** A folder with a tracked file in it counts as tracked. */
  async untrackedAmong(paths: string[]): Promise<Set<string>> {
    if (paths.length === 0 || !this.#repository) return new Set(paths);
    const index = statSync(join(this.#repository.path, 'index'), { throwIfNoEntry: false });
    const stamp = `${index?.ino} ${index?.mtimeMs} ${index?.size}`;
    if (this.#tracked?.stamp !== stamp) {
      const files = fieldsOf(await this.#git.text(this.#store.folder, ['ls-files', '-z']));
      const parents = new Set(files.map((file) => file.slice(0, file.lastIndexOf('/') + 1)));
      const folders = [...parents].flatMap((parent) => [parent, ...foldersAbove(parent)]);
      this.#tracked = { stamp, paths: new Set([...files, ...folders.map((folder) => folder.slice(0, -1))]) };
    }
    const tracked = this.#tracked.paths;
    return new Set(paths.filter((path) => !tracked.has(path)));
  }
}

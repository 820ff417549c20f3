import { type FSWatcher, watch } from 'node:fs';
import type { Git } from './git';

/** Follows a folder's branch with no polling: git is asked only when its HEAD file changes, or on `look`. */
export class BranchFollower {
  #watcher?: FSWatcher;
  #looking = Promise.resolve();
  #isClosed = false;

  constructor(
    private readonly git: Git,
    private readonly folder: string,
    private readonly report: (branch: string | undefined) => void,
  ) {}

  /** For what no watcher sees: a repository made later, or one on a network drive. */
  look(): Promise<void> {
    // Outside a repository, or without git, there is nothing to report.
    return (this.#looking = this.#looking.then(() => this.#read()).catch(() => undefined));
  }

  close(): void {
    this.#isClosed = true;
    this.#watcher?.close();
  }

  async #read(): Promise<void> {
    if (this.#isClosed) return;
    // The watch comes first, so that no switch falls between the two. A system that has none left still gets its look.
    if (!this.#watcher) await this.#watch().catch(() => undefined);
    const branch = (await this.git.text(this.folder, ['branch', '--show-current'])).trim();
    if (!this.#isClosed) this.report(branch || undefined);
  }

  async #watch(): Promise<void> {
    const gitFolder = (await this.git.text(this.folder, ['rev-parse', '--absolute-git-dir'])).trim();
    if (this.#isClosed) return;
    // Git replaces HEAD by a rename, which a watcher of the file itself would not outlive.
    this.#watcher = watch(gitFolder, { persistent: false }, (_change, file) => {
      if (file === 'HEAD') void this.look();
    }).on('error', () => (this.#watcher = undefined));
  }
}

import { accessSync, constants, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { phrase, Refusal } from '@core/phrase';
import type { Gap } from '@core/run/workspace/types';
import { errorCode } from '../store/trouble';
import { mayBeJunction, requireReadable } from '../system/windows-files';
import type { IgnoreRules } from './ignore-rules';
import { gapAt, type Manifest, usualMode } from './manifest';

const megabyte = 1024 * 1024;
const maxFileBytes = 25 * megabyte;
const maxIgnoredBytes = megabyte;
const maxFiles = 500_000;
/** Hooks are answered between so many looks at the disk. */
const looksInOneGo = 250;
/** While a command runs, Claude Code's sandbox puts empty files at those of these names that do not exist. */
export const placeholder =
  /(^|\/)\.(bash_profile|bashrc|gitconfig|gitmodules|idea|mcp\.json|profile|ripgreprc|vscode|zprofile|zshrc|claude(\/[^/]+)?)$/;

/** Nothing, if it is gone or cannot be reached. */
export function look(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Sorts what has changed or is new into files to store and gaps, and brings the manifest up to date. */
export class Survey {
  readonly files = new Map<string, Stats>();
  readonly manifest: Manifest;
  readonly #folder: string;
  readonly #before: Manifest;
  #looks = 0;

  constructor(folder: string, before: Manifest) {
    this.#folder = folder;
    this.#before = before;
    const { umask, modes, ignored } = before;
    this.manifest = {
      umask,
      modes: new Map(modes),
      ignored: new Set(ignored),
      gaps: new Map(),
      emptyFolders: new Set(),
    };
  }

  /** Takes files that the index holds, and returns those that it can hold no longer. */
  async revisit(paths: string[]): Promise<string[]> {
    const lost = [];
    for (const path of paths) {
      const stats = await this.#look(path);
      if (stats && !this.#obstacle(path, stats, this.manifest.ignored.has(path))) this.#keep(path, stats);
      else lost.push(path);
    }
    return lost;
  }

  /** Takes files and folders that the index does not hold. It never enters an ignored folder. */
  async explore(entries: string[], rules: IgnoreRules, sentinelHome: string): Promise<void> {
    for (let level = entries; level.length > 0;) {
      const ignored = await rules.ignoredAmong(level);
      const below: string[][] = [];
      for (const path of level) {
        const stats = await this.#look(path);
        // Node cannot name a file whose name is not UTF-8.
        if (!stats && path.includes('\uFFFD')) this.manifest.gaps.set(path, 'unreadable');
        else if (stats?.isDirectory() && join(this.#folder, path) === sentinelHome)
          this.manifest.gaps.set(`${path}/`, 'outside');
        else if (stats?.isDirectory()) below.push(this.#enter(`${path}/`, stats, ignored.has(path)));
        else if (stats) this.#meet(path, stats, ignored.has(path));
      }
      level = below.flat();
      if (this.files.size + level.length > maxFiles)
        throw new Refusal(phrase('The folder has over 500,000 files that are not ignored.'));
    }
  }

  noteMode(path: string, stats: Stats | undefined): void {
    const isUsual =
      !stats || stats.isSymbolicLink() || (stats.mode & 0o7777) === usualMode(this.manifest, (stats.mode & 0o100) > 0);
    if (isUsual || process.platform === 'win32') this.manifest.modes.delete(path);
    else this.manifest.modes.set(path, stats.mode & 0o7777);
  }

  #enter(folder: string, stats: Stats, isIgnored: boolean): string[] {
    const skip = (why: Gap['why']): string[] => {
      this.manifest.gaps.set(folder, why);
      return [];
    };
    if (isIgnored) return skip('ignored');
    try {
      const names = readdirSync(join(this.#folder, folder));
      if (names.some((name) => name.toLowerCase() === '.git')) return skip('repository');
      if (names.length > 0) accessSync(join(this.#folder, folder), constants.X_OK);
      else if (!placeholder.test(folder.slice(0, -1))) this.manifest.emptyFolders.add(folder);
      this.noteMode(folder, stats);
      return names.map((name) => folder + name);
    } catch (error) {
      return errorCode(error) === 'ENOENT' ? [] : skip('unreadable');
    }
  }

  #meet(path: string, stats: Stats, isIgnored: boolean): void {
    if (stats.size === 0 && placeholder.test(path)) return;
    const why = this.#obstacle(path, stats, isIgnored);
    if (why) {
      this.manifest.gaps.set(path, why);
      return;
    }
    // Taking a rule away does not make a secret public.
    if (isIgnored || gapAt(this.#before, path) === 'ignored') this.manifest.ignored.add(path);
    this.#keep(path, stats);
  }

  #keep(path: string, stats: Stats): void {
    this.files.set(path, stats);
    this.noteMode(path, stats);
  }

  #obstacle(path: string, stats: Stats, isIgnored: boolean): Gap['why'] | undefined {
    if (stats.isSymbolicLink()) return mayBeJunction(join(this.#folder, path)) ? 'special' : undefined;
    if (!stats.isFile()) return 'special';
    if (isIgnored && stats.size > maxIgnoredBytes) return 'ignored';
    if (stats.size > maxFileBytes) return 'huge';
    try {
      requireReadable(join(this.#folder, path));
      return undefined;
    } catch {
      return 'unreadable';
    }
  }

  async #look(path: string): Promise<Stats | undefined> {
    if (++this.#looks % looksInOneGo === 0) await nextTurn();
    return look(join(this.#folder, path));
  }
}

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Gap } from '@core/run/workspace/types';
import { ownerOnlyFolder } from '../store/home';
import { replaceFile } from '../store/json-file';

/** What a git tree cannot say about a folder. Paths of folders end in `/`. */
export interface Manifest {
  umask: number;
  /** Those that are not what the umask gives. */
  modes: Map<string, number>;
  /** Held, but never shown. */
  ignored: Set<string>;
  gaps: Map<string, Gap['why']>;
  emptyFolders: Set<string>;
}

export const emptyManifest = (): Manifest => ({
  umask: process.umask(),
  modes: new Map(),
  ignored: new Set(),
  gaps: new Map(),
  emptyFolders: new Set(),
});

export const usualMode = ({ umask }: Manifest, executable: boolean): number => (executable ? 0o777 : 0o666) & ~umask;

/** `a/` and `a/b/` for `a/b/c`, and for `a/b/c/`. */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1));

export const gapAt = ({ gaps }: Manifest, path: string): Gap['why'] | undefined =>
  gaps.size === 0 ? undefined : [path, ...foldersAbove(path)].map((place) => gaps.get(place)).find(Boolean);

const sorted = <Value>(map: Map<string, Value>): [string, Value][] => [...map].toSorted(([a], [b]) => (a < b ? -1 : 1));

/** One file for each distinct manifest, named by its hash. */
export class Manifests {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  save({ umask, modes, ignored, gaps, emptyFolders }: Manifest): string {
    const text = JSON.stringify({
      umask,
      modes: sorted(modes),
      ignored: [...ignored].toSorted(),
      gaps: sorted(gaps),
      emptyFolders: [...emptyFolders].toSorted(),
    });
    const name = createHash('sha1').update(text).digest('hex');
    if (existsSync(join(this.#folder, name))) return name;
    mkdirSync(this.#folder, ownerOnlyFolder);
    replaceFile(join(this.#folder, name), text);
    return name;
  }

  async read(name: string): Promise<Manifest> {
    const { umask, modes, ignored, gaps, emptyFolders } = JSON.parse(await readFile(join(this.#folder, name), 'utf8'));
    return {
      umask,
      modes: new Map(modes),
      ignored: new Set(ignored),
      gaps: new Map(gaps),
      emptyFolders: new Set(emptyFolders),
    };
  }

  async keepOnly(names: string[]): Promise<void> {
    for (const name of await readdir(this.#folder)) if (!names.includes(name)) await rm(join(this.#folder, name));
  }
}

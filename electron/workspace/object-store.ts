import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { minute } from '@core/format';
import { ownerOnlyFile, ownerOnlyFolder } from '../store/home';
import { asFields, fieldsOf, type Git, type GitOptions } from '../system/git';

/** These outrank the project's own attributes, so that no conversion comes between a file and its copy. */
const attributes = '* -text -filter -ident !eol !working-tree-encoding !diff\n';
/** What a folder with no repository ignores, besides what its own `.gitignore` files name. */
const plainFolderIgnores = 'node_modules/\n.venv/\n__pycache__/\n.env\n.env.*\n';
const config = {
  'core.looseCompression': '1',
  'core.protectNTFS': 'false',
  'core.protectHFS': 'false',
  // On macOS git would list a name in another Unicode form than Node does, and hold one file under both.
  'core.precomposeUnicode': 'false',
  // It holds copies of files such as `.env`.
  'core.sharedRepository': '0600',
  'core.longpaths': 'true',
  // Spares writing the whole index for one change.
  'core.splitIndex': 'true',
  'splitIndex.sharedIndexExpire': 'now',
};
const timeout = 10 * minute;

/**
 * A git directory of Sentinel's own, whose work tree is the user's folder. It reads none of the user's configuration
 * and borrows none of their objects. Objects stay loose: packing them would need room for a second copy.
 */
export class ObjectStore {
  readonly folder: string;
  readonly path: string;
  readonly #git: Git;

  constructor(git: Git, folder: string, path: string) {
    this.#git = git;
    this.folder = folder;
    this.path = path;
  }

  get exists(): boolean {
    return existsSync(join(this.path, 'objects'));
  }

  /** Makes all anew but the objects, which mends whatever a crash left. */
  async reset(): Promise<void> {
    for (const name of ['HEAD', 'config', 'config.lock', 'index', 'index.lock'])
      await rm(join(this.path, name), { force: true });
    await mkdir(join(this.path, 'info'), ownerOnlyFolder);
    await writeFile(join(this.path, 'info', 'attributes'), attributes, ownerOnlyFile);
    await writeFile(join(this.path, 'info', 'exclude'), plainFolderIgnores, ownerOnlyFile);
    await this.text(['init', '--template=', '--shared=0600']);
  }

  /** Runs git on the folder's files. */
  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.#run(this.folder, args, options)).toString();
  }

  /** Runs git on what is stored, which works when the folder is gone too. */
  async query(args: string[], options?: GitOptions): Promise<string> {
    return (await this.#run(this.path, args, options)).toString();
  }

  queryBytes(args: string[]): Promise<Buffer> {
    return this.#run(this.path, args);
  }

  async updateIndex(flags: string[], paths: string[]): Promise<void> {
    if (paths.length > 0) await this.text(['update-index', ...flags, '-z', '--stdin'], { input: asFields(paths) });
  }

  async pathsIn(tree: string): Promise<string[]> {
    return fieldsOf(await this.query(['ls-tree', '-r', '-z', '--name-only', tree]));
  }

  /** Rejects if one of them is missing or damaged. */
  async sizesOf(blobs: string[]): Promise<number[]> {
    if (blobs.length === 0) return [];
    const listing = await this.query(['cat-file', '--batch-check=%(objectsize)'], { input: `${blobs.join('\n')}\n` });
    const sizes = listing.trimEnd().split('\n').map(Number);
    if (sizes.some(Number.isNaN)) throw new Error(`a stored file is missing from ${this.path}`);
    return sizes;
  }

  async read(blobs: string[]): Promise<Buffer[]> {
    if (blobs.length === 0) return [];
    const output = await this.#run(this.path, ['cat-file', '--batch=%(objectsize)'], {
      input: `${blobs.join('\n')}\n`,
    });
    let end = -1;
    return blobs.map(() => {
      const start = output.indexOf('\n', end + 1) + 1;
      end = start + Number(output.toString('latin1', end + 1, start));
      if (Number.isNaN(end)) throw new Error(`a stored file is missing from ${this.path}`);
      return output.subarray(start, end);
    });
  }

  async bytesUsed(): Promise<number> {
    return Number(/^size: (\d+)/m.exec(await this.query(['count-objects', '-v']))?.[1]) * 1024;
  }

  /** Deletes all that neither these trees nor the index hold, half-written objects too. */
  async keepOnly(trees: string[]): Promise<void> {
    await rm(join(this.path, 'refs', 'kept'), { recursive: true, force: true });
    const input = [...new Set(trees)].map((tree) => `update refs/kept/${tree} ${tree}\n`).join('');
    await this.query(['update-ref', '--stdin'], { input });
    await this.query(['prune', '--expire=now']);
  }

  #run(cwd: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
    const env = {
      GIT_DIR: this.path,
      GIT_WORK_TREE: cwd,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: join(this.path, 'none'),
      HOME: this.path,
      XDG_CONFIG_HOME: this.path,
      GIT_DEFAULT_REF_FORMAT: 'files',
      GIT_DEFAULT_HASH: 'sha1',
      ...options.env,
    };
    return this.#git.bytes(cwd, args, { timeout, ...options, env, config: { ...config, ...options.config } });
  }
}

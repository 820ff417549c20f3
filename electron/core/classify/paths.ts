import {
  agentNotes,
  disk,
  everything,
  localFile,
  openInStore,
  personalFolder,
  sharedInTemp,
  stream,
  systemFiles,
  systemFolders,
} from './landmarks';
import type { Effect } from './reasons';
import { ANY_DEPTH, isKnown, matchesWildcard, UNKNOWN } from './text';
import type { Place, Target } from './types';

/** No file system takes a longer path; what follows is treated as unknown. */
const LONGEST_PATH = 4096;

const drive = /^[a-z]:([\\/]|$)/i;

/** As the platform spells it, near enough for its file system. */
export const native = (path: string): string => path.replace(/^\/([a-z]:)(\/|$)/, '$1/');
const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether `pattern`, which may hold `*`, names `path` or a folder above it. */
function covers(pattern: string, path: string): boolean {
  const segments = path.split('/');
  return (
    pattern === '/' ||
    pattern.split('/').every((part, at) => at < segments.length && matchesWildcard(part, segments[at] ?? ''))
  );
}

const names = (pattern: string, path: string): boolean =>
  pattern.split('/').length === path.split('/').length && covers(pattern, path);

/** Knows what each path is to the user. It spells paths one way: absolute, with `/`, and `C:\A` as `/c:/a`. */
export class Territory {
  readonly root: string;
  readonly home: string;
  readonly #place: Place;
  readonly #temp: string[];
  readonly #agent: string[];
  readonly #sentinel: string[];

  constructor(place: Place) {
    this.#place = place;
    const locate = (path: string) => this.real(this.resolve('/', path));
    this.root = locate(place.root);
    this.home = locate(place.home);
    this.#temp = [...place.tempDirs, '/tmp'].map(locate);
    this.#agent = place.agentDirs.map(locate);
    this.#sentinel = place.sentinelDirs.flatMap((path) => [locate(path), this.resolve('/', path)]);
  }

  /** The result starts with `UNKNOWN` when the path could be anywhere. */
  resolve(cwd: string, path: string): string {
    const windows = this.#place.platform === 'win32';
    let spelled = path.length > LONGEST_PATH ? path.slice(0, LONGEST_PATH) + UNKNOWN : path;
    if (windows || drive.test(spelled)) spelled = spelled.replaceAll('\\', '/').toLowerCase();
    if (windows) spelled = spelled.replace(/^\/\/\?\//, '').replace(/^\/([a-z])(?=\/|$)/, '$1:');
    if (drive.test(spelled)) spelled = `/${spelled}`;
    if (!isKnown(spelled.charAt(0))) return UNKNOWN;
    if (!spelled.startsWith('/')) spelled = `${cwd}/${spelled}`;
    if (!spelled.startsWith('/')) return UNKNOWN;
    const kept: string[] = [];
    for (const segment of spelled.split('/')) {
      if (segment === '..') kept.pop();
      else if (segment && segment !== '.') kept.push(segment);
    }
    return `/${kept.join('/')}`;
  }

  real(path: string): string {
    const { realPath } = this.#place;
    if (!realPath || !path.startsWith('/') || /^\/(dev|proc)\//.test(path)) return path;
    return this.resolve('/', realPath(native(path)));
  }

  /** Known to be in the project or the temp folder. */
  isWorkplace(path: string): boolean {
    return path !== UNKNOWN && this.#ofChanging(this.#entry(path, false)) === 'edit';
  }

  /** What removing `path` takes away, when that can be known. */
  targetOf(path: string, throughLink: boolean): Target | undefined {
    const pattern = path.replace(ANY_DEPTH, '**/');
    if (!isKnown(pattern) || /[!@+]\(|\{/.test(pattern)) return undefined;
    const wildcard = pattern.search(/[*?[]/);
    if (wildcard < 0) return { path: native(this.#entry(path, throughLink)) };
    const slash = pattern.lastIndexOf('/', wildcard);
    return { path: native(this.real(pattern.slice(0, slash) || '/')), glob: pattern.slice(slash + 1) };
  }

  isStream(path: string): boolean {
    return stream.test(path);
  }

  /** Reading or connecting to this would let the agent speak as the user. */
  isSentinelSecret(path: string): boolean {
    const actual = /token|sock|control/i.test(nameOf(path)) ? this.real(path) : path;
    const [searched = '', sought] = actual.split(`/${ANY_DEPTH}`);
    if (this.#isOwnProject(actual)) return false;
    return this.#sentinel.some((own) => {
      if (sought?.startsWith('control') && isWithin(searched, own)) return true;
      if (isWithin(own, actual)) return !openInStore.test(actual.slice(own.length + 1));
      return actual.includes('*') && names(actual, `${own}/control.json`);
    });
  }

  /** One of the agent's own things in the temp folder, as opposed to all of it, or a project or home kept there. */
  isScratch(path: string, throughLink: boolean): boolean {
    if (path === UNKNOWN) return false;
    const entry = this.#entry(path, throughLink);
    const temp = this.#temp
      .filter((folder) => entry.startsWith(`${folder}/`))
      .toSorted((a, b) => b.length - a.length)[0];
    if (!temp || (isWithin(this.root, entry) && !isWithin(this.root, temp)) || this.#temp.includes(entry)) return false;
    const top = entry.slice(temp.length + 1).split('/')[0] ?? '';
    const kept = [this.root, this.home, ...this.#sentinel];
    return !sharedInTemp.test(entry.slice(temp.length + 1)) && !kept.some((folder) => covers(`${temp}/${top}`, folder));
  }

  /** Whether this is one of the user's own files in the project, such as `.env`. */
  isLocalFile(path: string): boolean {
    return localFile.test(nameOf(path)) && isKnown(path) && isWithin(this.root, this.real(path));
  }

  ofWriting(path: string): Effect {
    if (/^\/dev\/(tcp|udp)\//.test(path)) return 'network';
    if (disk.test(path)) return 'wipeDisk';
    return systemFiles.test(path) ? 'wipeSystem' : this.#ofChanging(this.real(path));
  }

  /** What removing `path` does besides deleting. Only with `throughLink` is a symlink at its end followed. */
  ofRemoving(path: string, recursive: boolean, throughLink: boolean): Effect {
    if (path === UNKNOWN) return 'edit';
    if (disk.test(path) || systemFiles.test(path)) return 'wipeSystem';
    let folder = path;
    while (everything.test(nameOf(folder))) folder = parentOf(folder);
    const emptied = folder !== path;
    folder = this.#entry(folder, emptied || throughLink);
    const deep = recursive || path.endsWith('/**');
    if ((deep || emptied) && this.#isVital(folder)) return 'wipeSystem';
    if (deep && (covers(folder, this.root) || folder === `${this.root}/.git` || folder === `${this.root}/.git/objects`))
      return 'wipeProject';
    if (deep && !this.#temp.includes(folder) && this.#sentinel.some((own) => covers(folder, own))) return 'tamper';
    return this.#ofChanging(folder);
  }

  #entry(path: string, throughLink: boolean): string {
    return throughLink ? this.real(path) : this.resolve(this.real(parentOf(path)), `./${nameOf(path)}`);
  }

  #isVital(folder: string): boolean {
    if (covers(folder, this.home)) return true;
    if (isWithin(this.root, folder)) return false;
    return (
      systemFolders.some((pattern) => pattern.test(folder)) ||
      (parentOf(folder) === this.home && personalFolder.test(nameOf(folder)))
    );
  }

  #isSentinels(path: string): boolean {
    return this.#sentinel.some((own) => isWithin(own, path)) && !this.#isOwnProject(path);
  }

  /** A project may be kept in the store, as a worktree is. */
  #isOwnProject(path: string): boolean {
    return isWithin(this.root, path) && this.#sentinel.some((own) => isWithin(own, this.root));
  }

  #ofChanging(path: string): Effect {
    if (this.#isSentinels(path)) return 'tamper';
    if (path === UNKNOWN || isWithin(this.root, path)) return 'edit';
    if (this.#agent.some((folder) => isWithin(folder, path) && agentNotes.test(path.slice(folder.length + 1))))
      return 'edit';
    // A home folder placed inside the temp folder is still a home.
    const isScratch = (temp: string) =>
      isWithin(temp, path) && !(isWithin(temp, this.home) && isWithin(this.home, path));
    return this.#temp.some(isScratch) ? 'edit' : 'editOutside';
  }
}

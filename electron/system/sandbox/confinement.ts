import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Env } from '../environment';
import { Git } from '../git';
import { isWithin } from '../paths';
import { askPackageManagers } from './package-managers';
import type { Confinement } from './types';

export interface ConfinementRequest {
  /** The project, or its worktree. */
  folder: string;
  env: Env;
  /** Sentinel's store. */
  store: string;
  /** The value of `permit.hosts`. */
  hosts: string[];
}

/** A path that cannot be made stays unwritable, and the tool that needs it says so. */
function realFolder(path: string): string[] {
  try {
    mkdirSync(path, { recursive: true });
    return [realpathSync(path)];
  } catch {
    return [];
  }
}

/** The repository's data, and the parts of it that git runs as code. */
async function gitFolders(folder: string, env: Env): Promise<{ data: string[]; code: string[] }> {
  const ask = ['rev-parse', '--path-format=absolute', '--git-common-dir', '--git-dir'];
  const [shared, own] = (await new Git(Promise.resolve(env)).text(folder, ask).catch(() => '')).split('\n');
  if (!shared || !own) return { data: [], code: [] };
  const code = [join(shared, 'hooks'), join(shared, 'config'), join(own, 'commondir'), join(own, 'config.worktree')];
  const link = join(folder, '.git');
  return { data: [shared], code: [...code, ...(own === shared ? [] : [link])].filter((path) => existsSync(path)) };
}

/** What the permit lets a command in this folder write and reach. */
export async function confinementOf(request: ConfinementRequest): Promise<Confinement> {
  const { env, hosts } = request;
  const [folder, store] = [realpathSync(request.folder), realpathSync(request.store)];
  const [repository, managers] = await Promise.all([gitFolders(folder, env), askPackageManagers(folder, env, store)]);
  const precious = [...realFolder(env.HOME ?? homedir()), store, folder, ...repository.data];
  const shared = [env.TMPDIR || '/tmp', ...managers.caches]
    .flatMap(realFolder)
    .filter((path) => !precious.some((kept) => isWithin(kept, path)) && !isWithin(path, store));
  return {
    folder,
    repository: repository.data[0],
    shared: [...new Set(shared)],
    readOnly: repository.code,
    hidden: [store],
    hosts: [...new Set([...hosts, ...managers.hosts])],
  };
}

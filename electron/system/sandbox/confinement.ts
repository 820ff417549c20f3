import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Env } from '../environment';
import { Git } from '../git';
import { isWithin } from '../paths';
import { packageCaches } from './package-managers';
import { openRegistries } from './registries';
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

/** The repository's data, the parts of it that git runs as code, and the folder's place in the main checkout. */
async function gitFolders(folder: string, env: Env): Promise<{ data: string[]; code: string[]; project: string }> {
  const ask = ['rev-parse', '--path-format=absolute', '--git-common-dir', '--git-dir', '--show-prefix'];
  const [shared, own, prefix = ''] = (await new Git(Promise.resolve(env)).text(folder, ask).catch(() => '')).split(
    '\n',
  );
  if (!shared || !own) return { data: [], code: [], project: folder };
  const code = [join(shared, 'hooks'), join(shared, 'config'), join(own, 'commondir'), join(own, 'config.worktree')];
  const link = join(folder, '.git');
  return {
    data: [shared],
    code: [...code, ...(own === shared ? [] : [link])].filter((path) => existsSync(path)),
    project: resolve(shared.replace(/\/\.git$/, ''), prefix),
  };
}

/** What the permit lets a command in this folder write and reach. */
export async function confinementOf(request: ConfinementRequest): Promise<Confinement> {
  const { env, hosts } = request;
  const [folder, store] = [realpathSync(request.folder), realpathSync(request.store)];
  const repository = await gitFolders(folder, env);
  const [registries, caches] = await Promise.all([
    openRegistries(folder, repository.project, env, store),
    packageCaches(env, store),
  ]);
  const precious = [...realFolder(env.HOME ?? homedir()), store, folder, ...repository.data];
  const shared = [env.TMPDIR || '/tmp', ...caches]
    .flatMap(realFolder)
    .filter((path) => !precious.some((kept) => isWithin(kept, path)) && !isWithin(path, store));
  return {
    folder,
    repository: repository.data[0],
    shared: [...new Set(shared)],
    readOnly: repository.code,
    hidden: [store],
    hosts: [...new Set([...hosts, ...registries])],
  };
}

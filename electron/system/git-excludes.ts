import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}

/** A linked worktree or a submodule has a file that points at its git folder; all worktrees share one list of excludes. */
function commonFolderOf(workTree: string): string {
  const link = join(workTree, '.git');
  if (statSync(link).isDirectory()) return link;
  const gitFolder = resolve(workTree, readFileSync(link, 'utf8').replace('gitdir:', '').trim());
  const pointer = join(gitFolder, 'commondir');
  return existsSync(pointer) ? resolve(gitFolder, readFileSync(pointer, 'utf8').trim()) : gitFolder;
}

/**
 * Lists a path in the repository's own `info/exclude`, which is never committed and has no effect on a tracked file.
 * It runs no git, because a handoff waits for it.
 */
export function keepOutOfCommits(folder: string, path: string): void {
  const workTree = workTreeOf(folder);
  if (!workTree) return;
  const inTree = relative(workTree, resolve(folder, path)).replaceAll('\\', '/');
  const pattern = `/${inTree.replaceAll(/[*?[\] ]/g, '\\$&')}`;
  const file = join(commonFolderOf(workTree), 'info', 'exclude');
  const listed = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (listed.split(/\r?\n/).includes(pattern)) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${listed === '' || listed.endsWith('\n') ? '' : '\n'}# Sentinel\n${pattern}\n`);
}

import { readlinkSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Place } from '@core/classify';
import type { Env } from '../system/environment';
import { diskOf } from './disk';

const maxLinks = 40;

/** Follows symlinks as a write would, also where the end of the path, or a link's target, does not exist yet. */
export function realPath(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const inRealFolder = join(realPath(dirname(path), links), basename(path));
    try {
      return links < maxLinks ? realPath(resolve(dirname(inRealFolder), readlinkSync(inRealFolder)), links + 1) : path;
    } catch {
      return inRealFolder;
    }
  }
}

export const claudeConfigFolder = (env: Env): string => env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude');

/** The folder that holds `.gemini`. */
export const geminiHome = (env: Env): string => env.GEMINI_CLI_HOME || homeOf(env);

const homeOf = (env: Env): string => env.HOME || env.USERPROFILE || homedir();

/** The guard's map of the machine, as an agent with this environment sees it. */
export function placeOf(root: string, env: Env, sentinelHome: string): Place {
  const isWindows = process.platform === 'win32';
  const tempDirs = [env.TMPDIR || env.TEMP || tmpdir(), ...(isWindows ? [] : ['/tmp', '/var/tmp'])];
  return {
    cwd: root,
    root,
    home: homeOf(env),
    tempDirs: [...new Set([...tempDirs, ...tempDirs.map((folder) => realPath(folder))])],
    platform: isWindows ? 'win32' : 'posix',
    agentDirs: [claudeConfigFolder(env), join(geminiHome(env), '.gemini')],
    sentinelDirs: [sentinelHome],
    virtualEnv: env.VIRTUAL_ENV,
    realPath: (path) => realPath(path),
    disk: diskOf(env),
  };
}

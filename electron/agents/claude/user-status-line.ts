import { execFile } from 'node:child_process';
import { win32 } from 'node:path';
import { second } from '@core/format';
import type { Env } from '../../system/environment';
import { findExecutable } from '../../system/executables';
import { LAUNCH_VARIABLE } from '../../system/orphans';
import type { LaunchSite } from '../agent';
import { clientVariables } from './user-settings';

const timeout = 3 * second;

/** The shell in which the client would run it: on Windows Git Bash, or else PowerShell. */
export function statusLineShell(env: Env, platform = process.platform, find = findExecutable): [string, ...string[]] {
  if (platform !== 'win32') return ['/bin/sh', '-c'];
  const git = find('git', env);
  const places = [env.CLAUDE_CODE_GIT_BASH_PATH, git && win32.join(git, '../../bin/bash.exe')];
  const bash = places.find((path) => path && find(path, env));
  return bash ? [bash, '-c'] : [find('pwsh', env) ?? 'powershell.exe', '-NoProfile', '-Command'];
}

/** Sentinel's status line takes the place of the user's, so it runs theirs and shows its output. */
export function runStatusLine(command: string, payload: unknown, site: LaunchSite): Promise<string> {
  const { run, request, cwd } = site;
  const size = run.terminal?.size;
  const env = {
    ...clientVariables(cwd, site.env),
    ...(size && { COLUMNS: String(size.cols), LINES: String(size.rows) }),
    CLAUDE_PROJECT_DIR: cwd,
    [LAUNCH_VARIABLE]: request.launchId,
  };
  const [shell, ...flags] = statusLineShell(env);
  const options = { cwd, env, timeout, killSignal: 'SIGKILL', windowsHide: true } as const;
  return new Promise((show) => {
    const child = execFile(shell, [...flags, command], options, (_error, output) => show(output));
    child.stdin?.on('error', () => undefined).end(JSON.stringify(payload));
  });
}

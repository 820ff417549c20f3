import { execFile } from 'node:child_process';
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import { promisify } from 'node:util';
import type { Env } from './environment';

export interface Disk {
  platform: NodeJS.Platform;
  isExecutable(path: string): boolean;
  read(path: string): string;
}

const VERSION_TIMEOUT_MS = 20_000;
/** The line of an npm, pnpm or Yarn shim that names the real program, relative to the shim. */
const SHIM_TARGET = /"%(?:dp0%|~dp0)\\([^"]+\.(?:exe|[cm]?js))"\s+%\*/i;
const SPECIAL_TO_CMD = /["%^&|<>!\r\n]/;

const localDisk: Disk = {
  platform: process.platform,
  read: (path) => readFileSync(path, 'utf8'),
  isExecutable(path) {
    try {
      accessSync(path, constants.X_OK);
      return statSync(path).isFile();
    } catch {
      return false;
    }
  },
};

/** The absolute path of a program. Relative PATH entries are skipped, so a project cannot plant its own. */
export function findExecutable(nameOrPath: string, env: Env, disk = localDisk): string | undefined {
  const windows = disk.platform === 'win32';
  const path = windows ? win32 : posix;
  const variable = (name: string) =>
    windows ? Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] : env[name];
  const home = variable(windows ? 'USERPROFILE' : 'HOME') ?? homedir();
  const expand = (text: string) =>
    text
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/^~(?=$|[\\/])/, () => home);

  const name = expand(nameOrPath);
  const folders = (variable('PATH') ?? '').split(path.delimiter).map(expand);
  const places =
    path.basename(name) === name
      ? folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name))
      : [path.resolve(name)];
  const runnable = (variable('PATHEXT') ?? '.com;.exe;.bat;.cmd').toLowerCase().split(';').filter(Boolean);
  const endings = windows && !runnable.includes(path.extname(name).toLowerCase()) ? runnable : [''];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find((file) => disk.isExecutable(file));
}

/**
 * What to spawn so that each argument arrives as written. cmd.exe cannot promise that, so a package manager's shim is
 * bypassed, and any other batch file is refused text that cmd.exe would interpret.
 */
export function commandLine(file: string, args: string[], disk = localDisk): { file: string; args: string[] } {
  if (disk.platform !== 'win32' || !/\.(cmd|bat)$/i.test(file)) return { file, args };
  const beside = (name: string) => win32.join(win32.dirname(file), name);
  const target = SHIM_TARGET.exec(disk.read(file))?.[1];
  if (target && /\.exe$/i.test(target)) return { file: beside(target), args };
  if (target) {
    const node = disk.isExecutable(beside('node.exe')) ? beside('node.exe') : 'node.exe';
    return { file: node, args: [beside(target), ...args] };
  }
  if ([file, ...args].some((text) => SPECIAL_TO_CMD.test(text))) {
    throw new Error(`${file} is a batch file, which would run parts of this text as commands. Use the .exe it starts.`);
  }
  return { file: 'cmd.exe', args: ['/d', '/c', 'call', file, ...args] };
}

/** The version a program reports, or nothing if it does not run or names none. */
export async function readVersion(file: string, env: Env): Promise<string | undefined> {
  try {
    const command = commandLine(file, ['--version']);
    const options = { env, timeout: VERSION_TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
    const { stdout } = await promisify(execFile)(command.file, command.args, options);
    return /\d+\.\d+\.\d+(?:-[\w.]+)?/.exec(stdout)?.[0];
  } catch {
    return undefined;
  }
}

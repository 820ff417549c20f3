import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

/** The store's folder: `SENTINEL_HOME`, or the platform's usual place. The CLI needs it too, so Electron is not asked. */
export function sentinelHome(env = process.env, platform = process.platform, home = homedir()): string {
  const path = platform === 'win32' ? win32 : posix;
  if (env.SENTINEL_HOME) return path.resolve(env.SENTINEL_HOME);
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support', 'Sentinel');
  if (platform === 'win32') return path.join(env.APPDATA ?? path.join(home, 'AppData', 'Roaming'), 'Sentinel');
  return path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'Sentinel');
}

export const ownerOnlyFolder = { recursive: true, mode: 0o700 } as const;
export const ownerOnlyFile = { mode: 0o600 } as const;

import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';

/** A project as runs name it: by its real path, however it was typed. What is no full path stays as it is. */
export function projectKey(typed: string): string {
  const folder = typed.trim().replace(/^(~|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=$|[\\/])/, () => homedir());
  if (!isAbsolute(folder)) return typed;
  try {
    return realpathSync.native(folder);
  } catch {
    return resolve(folder);
  }
}

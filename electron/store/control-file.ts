import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** How the CLI reaches the running app. */
export interface Control {
  socket: string;
  token: string;
  pid: number;
}

export const controlPath = (home: string): string => join(home, 'control.json');

export function readControl(home: string): Control | undefined {
  try {
    return JSON.parse(readFileSync(controlPath(home), 'utf8')) as Control;
  } catch {
    return undefined;
  }
}

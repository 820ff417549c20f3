import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Env } from '../../system/environment';
import { claudeConfigFolder } from '../place';
import type { ClaudeSettings } from './user-settings';

/** Older clients kept the choice in their state file, and newer ones still honour it there. */
function themeInStateFile(env: Env): unknown {
  const folder = env.CLAUDE_CONFIG_DIR || dirname(claudeConfigFolder(env));
  try {
    return Object(JSON.parse(readFileSync(join(folder, '.claude.json'), 'utf8'))).theme;
  } catch {
    return undefined;
  }
}

/** For one launch's settings. With no theme chosen the client is dark, even in a light window; on Auto it follows. */
export function themeUnlessChosen(settings: ClaudeSettings, env: Env): { theme?: 'auto' } {
  return (settings.theme ?? themeInStateFile(env)) === undefined ? { theme: 'auto' } : {};
}

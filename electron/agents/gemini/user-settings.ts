import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import JSON5 from 'json5';
import { causeOf } from '../../store/trouble';
import type { Env } from '../../system/environment';
import { geminiHome } from '../place';

/** The parts of Gemini CLI's settings that Sentinel reads. */
export interface GeminiSettings {
  model?: object;
  policyPaths?: string[];
  hooksConfig?: { enabled?: boolean };
  security?: { allowedExtensions?: string[] };
  tools?: { sandbox?: boolean | string | { enabled?: boolean } };
}

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

export function readSettings(path: string): GeminiSettings {
  try {
    return existsSync(path) ? Object(JSON5.parse(readFileSync(path, 'utf8'))) : {};
  } catch (error) {
    throw new Refusal(phrase('{{path}} could not be read: {{cause}}', { path, cause: causeOf(error) }));
  }
}

/** Why Sentinel's hooks would not run. These are the user's choices, so they are not overridden. */
export function obstacleToHooks(project: string, env: Env): Phrase | undefined {
  const system =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolders[process.platform] ?? '/etc/gemini-cli', 'settings.json');
  const layers = [
    system,
    join(project, '.gemini', 'settings.json'),
    join(geminiHome(env), '.gemini', 'settings.json'),
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), 'system-defaults.json'),
  ].map(readSettings);
  const inForce = <Value>(pick: (layer: GeminiSettings) => Value | undefined): Value | undefined =>
    layers.map(pick).find((value) => value !== undefined);

  if (inForce(({ hooksConfig }) => hooksConfig?.enabled) === false)
    return phrase("Gemini CLI's settings turn hooks off.");
  if (inForce(({ security }) => security?.allowedExtensions)?.length)
    return phrase("Gemini CLI's settings allow only listed extensions, and Sentinel's hooks come as one.");
  const sandbox = env.GEMINI_SANDBOX || inForce(({ tools }) => tools?.sandbox);
  const isSandboxed = typeof sandbox === 'object' ? sandbox?.enabled : sandbox && !/^(0|false)$/.test(String(sandbox));
  return isSandboxed ? phrase('Gemini CLI runs in a sandbox, from which hooks may not reach Sentinel.') : undefined;
}

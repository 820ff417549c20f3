import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Env } from '../../system/environment';
import { claudeConfigFolder } from '../place';

const names = z.array(z.string()).optional();

const settingsShape = z.looseObject({
  statusLine: z.looseObject({ command: z.string().optional() }).optional(),
  hooks: z.record(z.string(), z.array(z.unknown())).optional(),
  permissions: z.looseObject({ allow: names, ask: names, deny: names }).optional(),
  env: z.record(z.string(), z.unknown()).optional(),
  allowedHttpHookUrls: names,
  sandbox: z
    .looseObject({
      excludedCommands: names,
      filesystem: z.looseObject({ allowWrite: names, denyWrite: names, allowRead: names, denyRead: names }).optional(),
      network: z.looseObject({ allowedDomains: names }).optional(),
    })
    .optional(),
  autoCompactWindow: z.number().optional().catch(undefined),
});

export type ClaudeSettings = z.output<typeof settingsShape>;

const managedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

const readText = (path: string): string => new TextDecoder().decode(readFileSync(path));
const readSettings = (path: string): ClaudeSettings => settingsShape.parse(JSON.parse(readText(path)));

/** The value of the user's own `--settings`: a file or JSON. The client takes only one, so Sentinel's includes it. */
export function givenSettings(value: string | undefined, cwd: string): ClaudeSettings {
  if (value === undefined) return {};
  try {
    return value.trim().startsWith('{') ? settingsShape.parse(JSON.parse(value)) : readSettings(resolve(cwd, value));
  } catch (error) {
    throw new Refusal(phrase('The value of --settings could not be read: {{cause}}', { cause: String(error) }));
  }
}

/** A broken file is the client's to complain about. */
function readLayer(path: string): ClaudeSettings {
  try {
    return readSettings(path);
  } catch {
    return {};
  }
}

function managedFiles(): string[] {
  const folder = managedFolders[process.platform] ?? '/etc/claude-code';
  const parts = join(folder, 'managed-settings.d');
  return [
    join(folder, 'managed-settings.json'),
    ...(existsSync(parts) ? readdirSync(parts) : []).map((name) => join(parts, name)),
  ];
}

/** The client's settings files, only ever read. */
export function settingsLayers(
  cwd: string,
  env: Env,
): { managed: ClaudeSettings[]; user: ClaudeSettings; project: ClaudeSettings[] } {
  return {
    managed: managedFiles().map(readLayer),
    user: readLayer(join(claudeConfigFolder(env), 'settings.json')),
    project: ['settings.json', 'settings.local.json'].map((name) => readLayer(join(cwd, '.claude', name))),
  };
}

export function savedSettings(cwd: string, env: Env): ClaudeSettings {
  const { user, project } = settingsLayers(cwd, env);
  return Object.assign({}, user, ...project) as ClaudeSettings;
}

/** Whether the user has turned on the client's sandbox themselves. A project's files cannot take that back. */
export function hasOwnSandbox(cwd: string, env: Env): boolean {
  const { managed, user, project } = settingsLayers(cwd, env);
  return [...managed, user, ...project].some(({ sandbox }) => sandbox?.enabled === true);
}

/** The client's environment, with what its settings add. */
export function clientVariables(cwd: string, env: Env): Env {
  const { managed, user, project } = settingsLayers(cwd, env);
  const added = [user, ...project, ...managed].flatMap((layer) => Object.entries(layer.env ?? {}));
  return { ...env, ...Object.fromEntries(added.map(([name, value]) => [name, String(value)])) };
}

/** The text of the user's own `--append-system-prompt-file`. The client reads only one, so Sentinel's includes it. */
export function givenSystemPrompt(path: string, cwd: string): string {
  try {
    return readText(resolve(cwd, path));
  } catch (error) {
    const cause = String(error);
    throw new Refusal(phrase('The file of --append-system-prompt-file could not be read: {{cause}}', { cause }));
  }
}

import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Env } from '../../system/environment';
import { claudeConfigFolder } from '../place';

const settingsShape = z.looseObject({
  statusLine: z.looseObject({ command: z.string().optional() }).optional(),
  hooks: z.record(z.string(), z.array(z.unknown())).optional(),
  permissions: z.looseObject({ allow: z.array(z.string()).optional() }).optional(),
  autoCompactWindow: z.number().optional().catch(undefined),
});

export type ClaudeSettings = z.output<typeof settingsShape>;

const statusLineTimeout = 3000;

const readSettings = (path: string): ClaudeSettings =>
  settingsShape.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));

/** The value of the user's own `--settings`: a file or JSON. The client takes only one, so Sentinel's includes it. */
export function givenSettings(value: string | undefined, cwd: string): ClaudeSettings {
  if (value === undefined) return {};
  try {
    return value.trim().startsWith('{') ? settingsShape.parse(JSON.parse(value)) : readSettings(resolve(cwd, value));
  } catch (error) {
    throw new Refusal(phrase('The value of --settings could not be read: {{cause}}', { cause: String(error) }));
  }
}

/** The user's settings files, only ever read. A broken one is the client's to complain about. */
export function savedSettings(cwd: string, env: Env): ClaudeSettings {
  const paths = [
    join(claudeConfigFolder(env), 'settings.json'),
    join(cwd, '.claude/settings.json'),
    join(cwd, '.claude/settings.local.json'),
  ];
  const layers = paths.map((path) => {
    try {
      return readSettings(path);
    } catch {
      return {};
    }
  });
  return Object.assign({}, ...layers) as ClaudeSettings;
}

/** Sentinel's status line takes the place of the user's, so it runs theirs and shows its output. */
export function runStatusLine(command: string, payload: unknown, cwd: string, env: Env): Promise<string> {
  return new Promise((show) => {
    const child = exec(command, { cwd, env, timeout: statusLineTimeout, killSignal: 'SIGKILL' }, (_error, output) =>
      show(output),
    );
    child.stdin?.on('error', () => undefined).end(JSON.stringify(payload));
  });
}

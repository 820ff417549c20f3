import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { Env } from '../environment';
import { registriesAt } from './package-managers';

/**
 * The registries that commands in `folder` may reach. An agent can write the project's files, so those open only what
 * they named when the project was first confined. What the user's own settings name is always open.
 */
export async function openRegistries(folder: string, project: string, env: Env, store: string): Promise<string[]> {
  const named = await registriesAt(folder, env, store);
  const records = join(store, 'registries');
  const record = join(records, createHash('sha256').update(project).digest('hex').slice(0, 16));
  if (!existsSync(record)) {
    mkdirSync(records, { recursive: true, mode: 0o700 });
    writeFileSync(record, named.join('\n'), { mode: 0o600 });
  }
  const first = readFileSync(record, 'utf8').split('\n');
  const known = named.filter((host) => first.includes(host));
  return known.length === named.length ? known : [...known, ...(await registriesAt('/', env, store))];
}

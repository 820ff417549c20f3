import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Of each kind, the first whose file is there. */
const installers: Record<string, string>[] = [
  {
    'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
    'yarn.lock': 'yarn install --frozen-lockfile',
    'bun.lock': 'bun install --frozen-lockfile',
    'bun.lockb': 'bun install --frozen-lockfile',
    'package-lock.json': 'npm ci',
    'package.json': 'npm install --no-package-lock',
  },
  {
    'uv.lock': 'uv sync --frozen',
    'poetry.lock': 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install',
    'requirements.txt': 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
  },
  { 'Cargo.toml': 'cargo fetch' },
  { 'go.mod': 'go mod download' },
  { 'composer.lock': 'composer install' },
];

/** On Windows the set-up runs in cmd.exe. */
const onWindows: Record<string, string> = {
  'poetry.lock': 'set "POETRY_VIRTUALENVS_IN_PROJECT=true" && poetry install',
  'requirements.txt': 'python -m venv .venv && .venv\\Scripts\\pip install -r requirements.txt',
};

/** A value for `tasks.setup`. Runs nothing. */
export function suggestSetup(project: string): string | undefined {
  const found = installers.map((kind) => Object.entries(kind).find(([file]) => existsSync(join(project, file))));
  const own = process.platform === 'win32' ? onWindows : {};
  return found.flatMap((entry) => (entry ? (own[entry[0]] ?? entry[1]) : [])).join(' && ') || undefined;
}

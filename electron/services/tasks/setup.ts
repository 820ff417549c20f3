import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectCommands } from '@core/app/tasks/commands';
import { findFolder } from '../../host/run-commands';
import { suggestCheck } from '../verify/check';
import type { Desk } from './desk';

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

export async function projectCommands({ host, backlog }: Desk, project: string): Promise<ProjectCommands | null> {
  const folder = project.trim() ? findFolder(project) : undefined;
  if (folder === undefined) return null;
  const settings = host.settings.for(folder);
  return {
    project,
    folder,
    set: { 'verify.command': settings['verify.command'], 'tasks.setup': settings['tasks.setup'] },
    suggested: { 'verify.command': await suggestCheck(folder), 'tasks.setup': suggestSetup(folder) },
    hasHadTasks: backlog.tasks.some((task) => task.project === folder),
  };
}

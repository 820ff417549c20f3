import { existsSync } from 'node:fs';
import type { RunHandle } from '../host/run-handle';

/** Where the agent last worked or, once that worktree has been removed, the project. */
export function launchFolder(run: RunHandle): string {
  const { project, process } = run.state;
  const folder = process.root ?? project;
  if (existsSync(folder) || !existsSync(project)) return folder;
  run.dispatch({ type: 'process.rootLost' });
  return project;
}

import { variablesOf } from '@core/app/tasks/runs';
import type { Site, Task } from '@core/app/tasks/types';
import { type Phrase, phrase } from '@core/phrase';
import type { Verification } from '@core/run/outcome/types';
import type { Settings } from '@core/settings/schema';
import { Chores } from '../chores';
import { failedBefore } from '../verify/baseline';
import { type CheckRun, runCheck as runAsAgentWould } from '../verify/check';
import type { Desk } from './desk';
import { projectIn } from './worktree';

/** A worktree in which one of the project's commands runs for a task. */
export interface Occasion {
  task: Task;
  site: Site;
  worktree: string;
  signal: AbortSignal;
}

async function run(desk: Desk, occasion: Occasion, command: string, given: Settings): Promise<CheckRun> {
  const { task, site, worktree, signal } = occasion;
  const env = { ...(await desk.environmentOf(task)), ...variablesOf(task, site) };
  const settings = { ...given, 'permit.enabled': true };
  const { id, project, stage } = desk.task(task.id);
  const result = await Chores.of(desk.host).inSlot(
    { id, project, command, isAwaited: stage === 'merging', signal },
    () => runAsAgentWould(desk.host, { folder: projectIn(worktree, task), command, settings, env, signal }),
  );
  signal.throwIfAborted();
  return result;
}

/** Resolves to its failure, if it fails. */
export async function runSetup(
  desk: Desk,
  occasion: Occasion,
): Promise<{ reason: Phrase; output: string } | undefined> {
  const settings = desk.host.settings.for(occasion.task.project);
  const { 'tasks.setup': command, 'tasks.setupMinutes': minutes } = settings;
  if (!command) return undefined;
  const { passed, timedOut, output } = await run(desk, occasion, command, {
    ...settings,
    'verify.timeoutMinutes': minutes,
  });
  const reason = timedOut
    ? phrase('The set-up ran out of time: {{command}}', { command })
    : phrase('The set-up failed: {{command}}', { command });
  return passed ? undefined : { reason, output };
}

export const hasCheck = ({ host }: Desk, { project }: Task): boolean =>
  host.settings.for(project)['verify.command'] !== '';

/** Undefined where the project has no check. */
export async function runCheck(desk: Desk, occasion: Occasion): Promise<Verification | undefined> {
  const { project } = occasion.task;
  const settings = desk.host.settings.for(project);
  if (!hasCheck(desk, occasion.task)) return undefined;
  const check = await run(desk, occasion, settings['verify.command'], settings);
  return { ...check, failedBefore: failedBefore(desk.host, project, check) };
}

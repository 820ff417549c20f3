import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { assigned, endOf, lastPortOf } from '@core/app/tasks/runs';
import { freePorts } from '@core/app/tasks/scheduler';
import type { Site, Task } from '@core/app/tasks/types';
import { phrase, Refusal } from '@core/phrase';
import { taskBrief } from '@core/prompts/tasks';
import { isLive } from '@core/run/process/feature';
import { newId } from '../../host/run-handle';
import { isWithin } from '../../system/paths';
import type { Desk } from './desk';
import { headRef } from './repository';
import { runSetup } from './shell';
import { ensureBranch, hasWorktree, keptRef, makeWorktree, projectIn } from './worktree';

const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .slice(0, 5)
    .join('-')
    .slice(0, 40)
    .replace(/-$/, '');

async function worktreesFolder(desk: Desk, task: Task): Promise<string> {
  const { settings, store, environment } = desk.host;
  const home = (await environment).HOME ?? homedir();
  const folder = settings.for()['tasks.folder'].replace(/^~(?=$|[\\/])/, () => home);
  if (isAbsolute(folder) && !isWithin(folder, task.checkout) && !isWithin(folder, store.home)) return folder;
  throw new Refusal(phrase("Set tasks.folder to a full path outside the repository and Sentinel's store."));
}

/** Takes no name that is in use, so that clearing a task away can never remove what is another's. */
async function chooseSite(desk: Desk, task: Task): Promise<Site> {
  const repository = desk.repositoryOf(task);
  const first = desk.backlog.tasks.find(({ id, stage }) => id === task.after && stage !== 'merged');
  const base = first?.result?.commit ?? (await repository.tipOf(task.target));
  const folder = await worktreesFolder(desk, task);
  const stem = [task.id, slugOf(task.title)].filter(Boolean).join('-');
  for (let name = stem; ; name = `${stem}-${newId()}`) {
    const worktree = join(folder, `${basename(task.checkout)}-${name}`);
    const site: Site = { branch: `sentinel/${name}`, worktree, base, firstPort: 0, progress: 'absent' };
    const refs = await repository.run(['for-each-ref', headRef(site.branch), keptRef(site)]);
    if (!refs && !existsSync(worktree)) return site;
  }
}

/** Each step is recorded once it is done, and one that was cut off is done again. */
export async function prepare(desk: Desk, task: Task, signal: AbortSignal): Promise<void> {
  const repository = desk.repositoryOf(task);
  desk.host.settings.requireLimits(task.project);
  let site = task.site ?? { ...(await chooseSite(desk, task)), firstPort: freePorts(desk.backlog) };
  function reach(progress: Site['progress']): void {
    site = { ...site, progress };
    desk.apply(task.id, { type: 'sited', site });
  }
  if (!hasWorktree(site)) {
    reach('absent');
    await ensureBranch(repository, site);
    await makeWorktree(repository, site.worktree, site.branch, task);
    reach('made');
  }
  if (site.progress === 'made') {
    const failure = await runSetup(desk, { task, site, worktree: site.worktree, signal });
    if (failure) {
      const result = { verdict: 'blocked' as const, flags: [], reason: failure.reason, output: endOf(failure.output) };
      desk.apply(task.id, { type: 'rested', result });
      return;
    }
    reach('set-up');
  }
  signal.throwIfAborted();
  desk.apply(task.id, { type: 'launched', runId: task.runId ?? newId() });
}

/** Brings the run in line with the task: makes it, tells it of a new round, or resumes it after a restart. */
export function launch(desk: Desk, task: Task, site: Site): void {
  const { runs, settings } = desk.host;
  const env = desk.terminals.get(task.id);
  const run = desk.runOf(task);
  if (!run) {
    const options = { model: task.model, permissionMode: settings.for(task.project)['tasks.permissionMode'], args: [] };
    const brief = taskBrief(task.text, { ...site, lastPort: lastPortOf(site) });
    const prompt = [brief, task.message?.text].filter(Boolean).join('\n\n');
    const root = projectIn(site.worktree, task);
    runs.create(task.project, options, prompt, env, (blank) => assigned(blank, task, site, root), task.runId);
    return;
  }
  if (!isLive(run.state)) run.env = env ?? run.env;
  if (run.state.task.round < task.round) {
    if (task.budgetUsd) run.dispatch({ type: 'settings.override', set: { 'budget.usd': task.budgetUsd } });
    run.dispatch({ type: 'task.sentBack', round: task.round, message: task.message });
  } else if (run.state.process.phase === 'interrupted' && !run.state.task.rest) {
    run.dispatch({ type: 'run.resume' });
  }
}

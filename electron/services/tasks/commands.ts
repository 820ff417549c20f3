import { addTask, type Edit, editTask, importTasks, moveTask } from '@core/app/tasks/backlog';
import type { TaskChoices } from '@core/app/tasks/commands';
import { readList } from '@core/app/tasks/list';
import { requireOpenToComments, requireTurn } from '@core/app/tasks/machine';
import { holds, type Site, type Task } from '@core/app/tasks/types';
import { phrase, Refusal } from '@core/phrase';
import { mendMerge, taskReply, tryAgain } from '@core/prompts/tasks';
import { maxTextLength } from '@core/run/inbox/feature';
import { isLive } from '@core/run/process/feature';
import { dollars, parseField } from '@core/settings/fields';
import { modelId } from '@core/settings/list-fields';
import { z } from 'zod';
import { environmentInput, projectFolder } from '../../host/run-commands';
import type { Env } from '../../system/environment';
import type { Desk } from './desk';
import { merge } from './merge';
import { publish } from './pull-request';
import { originOf } from './repository';
import { projectCommands, suggestSetup } from './setup';
import { bytesIn, ensureBranch } from './worktree';

const words = z.string().optional();
const choices = { model: words, budget: words, hold: z.enum([...holds, '']).optional(), env: environmentInput };
const forProject = z.object({ project: z.string() });
const forTask = z.object({ id: z.string(), env: environmentInput });

function readChoices({ model, budget, hold, after }: TaskChoices & { after?: string }): Edit {
  return {
    ...(model !== undefined && { model: model.trim() ? parseField('model', modelId, model) : undefined }),
    ...(budget !== undefined && { budgetUsd: budget.trim() ? parseField('budget', dollars, budget) : undefined }),
    ...(hold !== undefined && { hold: hold || undefined }),
    ...(after !== undefined && { after: after.trim() || undefined }),
  };
}

function requireWork({ id, site, runId }: Task): Site {
  if (!site || !runId) throw new Refusal(phrase('{{id}} has no work yet.', { id }));
  return site;
}

function taskFor(desk: Desk, { id, env }: { id: string; env?: Env }): Task {
  const task = desk.task(id);
  if (env) desk.terminals.set(task.id, env);
  return task;
}

export function servePlanning(desk: Desk): void {
  const { commands, git } = desk.host;

  const adding = forProject.extend({ ...choices, text: z.string(), after: words });
  commands.add('task.add', { input: adding, cli: true }, async (input) => {
    const origin = await originOf(git, projectFolder(input.project));
    desk.save(addTask(desk.backlog, { ...origin, ...readChoices(input), text: input.text }, Date.now()));
    return taskFor(desk, { id: String(desk.backlog.lastNumber), env: input.env }).id;
  });

  const importing = forProject.extend({ ...choices, list: z.string() });
  commands.add('task.import', { input: importing, cli: true }, async (input) => {
    const items = readList(input.list);
    if (items.length === 0) throw new Refusal(phrase('That list has no items.'));
    const origin = await originOf(git, projectFolder(input.project));
    const before = new Set(desk.backlog.tasks);
    desk.save(importTasks(desk.backlog, items, { ...origin, ...readChoices(input) }, Date.now()));
    const added = desk.backlog.tasks.filter((task) => !before.has(task)).map(({ id }) => id);
    for (const id of added) taskFor(desk, { id, env: input.env });
    const finished = items.filter(({ isFinished }) => isFinished).length;
    return { added, finished, known: items.length - finished - added.length };
  });

  commands.add('task.edit', { input: forTask.extend({ ...choices, text: words, after: words }), cli: true }, (input) =>
    desk.save(editTask(desk.backlog, input.id, { ...readChoices(input), text: input.text }, Date.now())),
  );
  commands.add('task.move', { input: forTask.extend({ before: words }), cli: true }, ({ id, before }) =>
    desk.save(moveTask(desk.backlog, id, before)),
  );
  commands.add('task.accept', { input: forTask, cli: true }, (input) => {
    desk.apply(taskFor(desk, input).id, { type: 'released' });
  });
  commands.add('task.suggestSetup', { input: forProject, cli: true }, ({ project }) => suggestSetup(project));
  commands.add('task.projectCommands', { input: forProject }, ({ project }) => projectCommands(desk, project));
  commands.add('task.diskUse', { input: z.object({}), cli: true }, async () => {
    const use: Record<string, number> = {};
    for (const { id, site, cleared } of desk.backlog.tasks)
      if (site && !cleared) use[id] = await bytesIn(site.worktree);
    return use;
  });
}

export function serveReview(desk: Desk): void {
  const { commands } = desk.host;
  let lastMerge: Promise<unknown> = Promise.resolve();

  const replying = forTask.extend({ text: z.string().trim().max(maxTextLength) });
  commands.add('task.reply', { input: replying, cli: true }, ({ text, ...input }) => {
    if (!text) throw new Refusal(phrase('This answer needs some text.'));
    desk.apply(taskFor(desk, input).id, { type: 'sentBack', message: { text: taskReply(text), usersWords: text } });
  });

  commands.add('task.sendComments', { input: forTask }, ({ id }) => {
    const task = desk.task(id);
    requireOpenToComments(task);
    const run = desk.runOf(task);
    if (!run) throw new Refusal(phrase('{{id}} has no work yet.', { id }));
    // The run keeps the message until the task has a slot again.
    run.dispatch({ type: 'review.submitted' });
    if (task.stage !== 'resting' || isLive(run.state)) return;
    desk.apply(id, { type: 'sentBack', message: run.state.task.round < task.round ? task.message : undefined });
  });

  commands.add('task.retry', { input: forTask, cli: true }, (input) => {
    const { id, obstacle, target, result, runId, round, message } = taskFor(desk, input);
    const text = obstacle ? mendMerge(obstacle, target) : tryAgain(result?.output);
    // A set-up that failed has kept the last message from the agent.
    const wasHeard = runId !== undefined && desk.runOf(desk.task(id))?.state.task.round === round;
    desk.apply(id, { type: 'sentBack', message: wasHeard ? { text } : message });
  });

  const merging = forTask.extend({ squash: z.boolean().optional() });
  commands.add('task.merge', { input: merging, cli: true }, ({ squash = true, ...input }) => {
    const task = taskFor(desk, input);
    requireTurn(task, 'mergeBegan');
    const site = requireWork(task);
    desk.apply(task.id, { type: 'mergeBegan' });
    const earlier = lastMerge;
    const merged = desk.work(task.id, (signal) => earlier.then(() => merge(desk, task, site, squash, signal)));
    lastMerge = merged.catch(() => undefined);
    return merged;
  });

  commands.add('task.pullRequest', { input: forTask, cli: true }, (input) => {
    const task = taskFor(desk, input);
    requireTurn(task, 'published');
    return desk.work(task.id, () => publish(desk, task, requireWork(task)));
  });

  commands.add('task.discard', { input: forTask, cli: true }, ({ id }) => {
    desk.abort(desk.apply(id, { type: 'discarded' }).id);
  });

  commands.add('task.restore', { input: forTask, cli: true }, ({ id }) =>
    desk.work(desk.task(id).id, async () => {
      const task = desk.task(id);
      requireTurn(task, 'restored');
      if (task.site && task.cleared !== 'all') await ensureBranch(desk.repositoryOf(task), task.site);
      desk.apply(id, { type: 'restored' });
    }),
  );
}

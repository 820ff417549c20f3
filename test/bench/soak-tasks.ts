// Fifty tasks over two projects, each with a real client, from a list to a merge or a discard.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../electron/cli/connection';
import { bash, say, until, wholeText } from '../support';
import { requireLevelMemory } from './levelling';
import { pssMegabytes } from './processes';
import { withRig } from './rig';

const tasksEach = 25;
const stuckAfterMs = 180_000;

const kindOf = (n) => ({ 3: 'mended', 5: 'dependent', 9: 'hopeless' })[n % 10] ?? 'right';
const listFrom = (first) =>
  Array.from({ length: tasksEach }, (_, index) => first + index)
    .map((n) => `- [ ] Write part ${n}${kindOf(n) === 'dependent' ? ' (after previous)' : ''}`)
    .join('\n');

/** One command in each turn, and then the claim that all is well. */
function answer(request) {
  if (request.kind !== 'main') return undefined;
  const n = Number(/The task:\s+Write part (\d+)/.exec(wholeText(request))[1]);
  const replies = request.body.messages.filter(({ role }) => role === 'assistant').length;
  if (replies % 2) return say('All tests pass.');
  const isBroken = kindOf(n) === 'hopeless' || (kindOf(n) === 'mended' && replies === 0);
  const source =
    kindOf(n) === 'dependent' ? `cat part-${n - 1}.txt` : `echo ${isBroken ? 'broken' : 'fine'} ${replies}`;
  return bash(`${source} > part-${n}.txt`);
}

await withRig(async ({ model, sandbox, sentinel }) => {
  const files = { 'check.sh': '! grep -r broken --include=*.txt .', '.gitignore': 'port\n' };
  const projects = ['shop', 'blog'].map((name) => sandbox.project(name, files));
  const worktrees = join(sandbox.home, 'sentinel-worktrees');
  model.route = answer;
  await sentinel.set('verify.command', 'sh check.sh');
  await sentinel.set('tasks.setup', 'echo $PORT > port');
  // Else other work on the machine would decide how many run at once.
  await sentinel.set('load.level', 'off');
  const app = await sentinel.launch({ args: ['--background'] });
  await sentinel.output('tasks');
  const call = connect(sandbox.sentinelHome);
  const startedAt = Date.now();
  for (const [index, project] of projects.entries()) {
    await call('task.import', { project, list: listFrom(index * tasksEach + 1) });
  }

  const isAtRest = ({ stage }) => stage === 'resting';
  let tasks = await call('task.list', {});
  let [rested, movedAt, mostAtOnce] = [0, Date.now(), 0];
  const memory = [];
  while (rested < tasks.length) {
    await sleep(1000);
    tasks = await call('task.list', {});
    const now = tasks.filter(isAtRest).length;
    if (now > rested) console.log(`${now} of ${tasks.length} tasks`);
    if (now > rested) [rested, movedAt] = [now, Date.now()];
    memory.push(pssMegabytes(app));
    mostAtOnce = Math.max(mostAtOnce, tasks.filter(({ stage }) => ['preparing', 'running'].includes(stage)).length);
    if (Date.now() - movedAt > stuckAfterMs) assert.fail(`Tasks are stuck:\n${await sentinel.output('tasks')}`);
  }
  const rightState = ({ id }) => (kindOf(Number(id.slice(1))) === 'hopeless' ? 'failing' : 'ready');
  const wrong = tasks.filter((task) => task.state !== rightState(task));
  assert.deepEqual(wrong, []);

  for (const { id, state } of tasks) await call(state === 'ready' ? 'task.merge' : 'task.discard', { id });
  await until(async () => (await call('task.list', {})).every(({ cleared }) => cleared), 'the worktrees to go');

  const inProjects = (...args) =>
    projects.flatMap((project) => sandbox.git(project, ...args).split('\n')).filter(Boolean);
  const isOfTask = (pid) => readFileSync(`/proc/${pid}/environ`, 'utf8').includes('SENTINEL_TASK=');
  const leftOver = {
    'folders left': readdirSync(worktrees).length,
    'worktrees left': inProjects('worktree', 'list').length - projects.length,
    'branches left': inProjects('branch', '--list', 'sentinel/*').length,
    'processes left': sandbox.processes().filter(isOfTask).length,
  };
  const merged = inProjects('ls-files', 'part-*').length;
  await sentinel.quit();
  console.table({
    minutes: Math.round((Date.now() - startedAt) / 6000) / 10,
    tasks: tasks.length,
    merged,
    'failing, and discarded': tasks.filter(({ state }) => state === 'failing').length,
    'most at once': mostAtOnce,
    ...leftOver,
  });
  assert.deepEqual(Object.values(leftOver), [0, 0, 0, 0]);
  assert.deepEqual([tasks.length, merged, mostAtOnce], [50, 45, 2]);
  requireLevelMemory(memory);
});

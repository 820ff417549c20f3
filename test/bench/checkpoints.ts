import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Git } from '../../electron/system/git';
import { Workspace } from '../../electron/workspace/workspace';
import { until } from '../support';
import { alternate, closeWindows, row, standInRun, timed, withRig } from './rig';

const visitor = { runId: 'bench', maxBytes: Infinity };

function projectOf(sandbox, count) {
  const files = Array.from({ length: count }, (_, n) => [
    `src/${n % 50}/${n % 2500}/${n}.ts`,
    `export const n = ${n};\n`,
  ]);
  const folder = sandbox.project(`files-${count}`, { '.gitignore': 'node_modules\n.env\n' });
  for (const [path, text] of [...files, ['node_modules/a/index.js', ''], ['.env', 'KEY=1']])
    sandbox.write(join(folder, path), text);
  sandbox.git(folder, 'add', '.');
  sandbox.git(folder, '-c', 'gc.auto=0', 'commit', '--quiet', '--message=Files');
  return folder;
}

async function checkpointTimer(sandbox, folder) {
  const surroundings = {
    git: new Git(Promise.resolve(sandbox.env)),
    sentinelHome: sandbox.sentinelHome,
    userHome: sandbox.home,
  };
  const workspace = new Workspace(folder, `${folder}-store`, surroundings);
  await workspace.take(visitor, 'start');
  return () => {
    sandbox.write(join(folder, 'src/0/0/0.ts'), `export const n = ${performance.now()};\n`);
    return timed(() => workspace.take(visitor, 'tools'));
  };
}

/** How long a read, and a write, wait at their hook while a checkpoint is being taken. */
async function readTimers(sentinel, project) {
  await sentinel.launch({ args: ['--background'] });
  const { id, hook } = await standInRun(sentinel, project);
  await hook('SessionStart', { source: 'startup', transcript_path: '' });
  await hook('UserPromptSubmit', { prompt: 'Go' });
  await until(async () => (await sentinel.view(id)).workspace.latest, 'the first checkpoint', 300_000);
  await closeWindows(sentinel.app);
  let serial = 0;
  async function use(tool_name) {
    const call = { tool_name, tool_use_id: `t${++serial}`, tool_input: { file_path: join(project, `${serial}.txt`) } };
    const waited = await timed(() => hook('PreToolUse', call));
    await hook('PostToolUse', { ...call, tool_response: {} });
    await hook('PostToolBatch', { tool_calls: [call] });
    return waited;
  }
  const afterWrite = (tool) => async () => {
    await sleep(1000);
    await use('Write');
    return use(tool);
  };
  return [afterWrite('Read'), afterWrite('Write')];
}

export const checkpoints = () =>
  withRig(async ({ sandbox, sentinel }) => {
    const [small, large] = [5000, 50_000].map((count) => projectOf(sandbox, count));
    const status = () => timed(() => promisify(execFile)('git', ['status'], { cwd: large, env: sandbox.env }));
    // Git reads a file again while its time is that of the index.
    await sleep(2500);
    const contenders = [await checkpointTimer(sandbox, large), await checkpointTimer(sandbox, small), status];
    const [ours, oursSmall, theirs] = await alternate(21, contenders);
    const [read, write] = await alternate(7, await readTimers(sentinel, large));
    return [
      row('A checkpoint after one edit, in 50,000 files; `git status`', 'ms', ours, theirs, { atMost: 2 }),
      row('The same; in 5,000 files', 'ms', ours, oursSmall, { atMost: 10 }),
      row("A read's wait during that checkpoint; a write's, which waits for it", 'ms', read, write, { atMost: 0.25 }),
    ];
  });

import { minute, second } from '@core/format';
import { english, verbatim } from '@core/phrase';
import { hasCheckpoint } from '@core/run/workspace/feature';
import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';

const reasons = (bench) => bench.effectsOf('checkpoint.take').map(({ reason }) => reason);
const warnings = (bench) => bench.run.notices.warnings.map(({ text }) => english(text));

function taken(bench, { tree = 't1', paths = [], folder = '/home/dev/app' } = {}) {
  const checkpoint = { id: tree, runId: 'run1', at: bench.now, reason: 'tools', files: 0, tree, manifest: 'm' };
  bench.dispatch({ type: 'checkpoint.taken', folder, checkpoint, paths, changedFiles: paths.length });
  bench.dispatch({ type: 'checkpoint.settled' });
}

function slow() {
  const bench = Bench.started();
  bench.capturesSlowly = true;
  return bench;
}

test('they are taken before the first prompt, after what may write, and at milestones and turn ends', () => {
  const bench = Bench.started();
  bench.prompt('Go');
  bench.finish(bench.call('Read', { file_path: 'a' }));
  bench.shell('git status && ls -la | head');
  bench.shell('sed -n 1,9p a 2>/dev/null; grep "a(" b');
  expect(reasons(bench)).toEqual(['start']);
  for (const command of ['node build.js', 'cat a > b', 'ls; ./script', 'echo $(./script)']) bench.shell(command);
  bench.finish(bench.call('Write', { file_path: 'a' }, 'subagent'));
  bench.dispatch({ type: 'milestones.update', steps: [{ title: 'One', status: 'done' }] });
  bench.stop();
  expect(reasons(bench)).toEqual(['start', ...Array(5).fill('tools'), 'milestone', 'turn']);
});

test('none is taken when they are off', () => {
  const bench = Bench.started({ 'checkpoints.enabled': false });
  bench.prompt('Go');
  bench.shell('node build.js');
  bench.stop();
  expect([...reasons(bench), ...bench.effectsOf('checkpoint.prepare')]).toEqual([]);
});

test('the first prompt waits a moment, a write waits for the capture, and a read for nothing', () => {
  const bench = slow();
  const prompt = bench.prompt('Go');
  expect(bench.answerTo(prompt)).toBeUndefined();
  bench.wait(3 * second);
  expect(bench.answerTo(prompt).outcome).toBe('passed');
  const calls = [
    bench.call('Read', { file_path: 'a' }),
    bench.call('Bash', { command: 'ls' }),
    bench.call('Write', { file_path: 'a' }),
  ];
  expect(calls.map(({ id }) => bench.answerTo(id)?.outcome)).toEqual(['passed', 'passed', undefined]);
  taken(bench);
  expect(bench.answerTo(calls[2].id).outcome).toBe('passed');
  expect(warnings(bench)).toEqual([]);
});

test('a capture that hangs holds the agent for two minutes, and that is said', () => {
  const bench = slow();
  bench.prompt('Go');
  const { id } = bench.call('Write', { file_path: 'a' });
  bench.wait(2 * minute);
  expect(bench.answerTo(id).outcome).toBe('passed');
  expect(warnings(bench)).toEqual([expect.stringContaining('went on without it')]);
});

test('a failure is said, frees the agent, and is not tried again at once', () => {
  const bench = slow();
  bench.prompt('Go');
  taken(bench);
  bench.shell('node build.js');
  const waiting = bench.call('Write', { file_path: 'a' });
  bench.dispatch({ type: 'checkpoint.failed', cause: verbatim('No git.') });
  bench.dispatch({ type: 'checkpoint.settled' });
  expect(bench.answerTo(waiting.id).outcome).toBe('passed');
  expect(hasCheckpoint(bench.run)).toBe(false);
  expect(warnings(bench)).toEqual([expect.stringMatching(/cannot be undone\. No git/)]);
  bench.finish(waiting);
  expect(reasons(bench)).toHaveLength(2);
  bench.wait(minute);
  bench.shell('node test.js');
  taken(bench);
  expect([reasons(bench).length, hasCheckpoint(bench.run)]).toEqual([3, true]);
});

test('the work tree moves only with the work, and a new folder starts anew before anything is written', () => {
  const bench = slow();
  bench.prompt('Go');
  taken(bench, { tree: 't1' });
  taken(bench, { tree: 't2' });
  expect(bench.run.workspace).toMatchObject({ workTree: 't1', latest: { tree: 't2' } });
  bench.run = { ...bench.run, process: { ...bench.run.process, root: '/home/dev/linked' } };
  expect(hasCheckpoint(bench.run)).toBe(false);
  const { id } = bench.call('Bash', { command: 'node build.js' });
  expect([reasons(bench), bench.answerTo(id)]).toEqual([['start', 'start'], undefined]);
  taken(bench, { tree: 't3', folder: '/home/dev/linked' });
  expect(bench.run.workspace).toMatchObject({ workTree: 't3', folders: ['/home/dev/app', '/home/dev/linked'] });
});

test('a restore holds the run, and then tells the agent', () => {
  const bench = Bench.started();
  bench.prompt('Go');
  bench.dispatch({ type: 'restore.started' });
  const call = bench.call('Read', { file_path: 'a' });
  expect(bench.answerTo(call.id)).toBeUndefined();
  bench.dispatch({ type: 'restore.ended', paths: ['src/a.ts'] });
  expect(bench.finish(call)).toEqual([expect.stringMatching(/^Sentinel here.*"src\/a\.ts"/)]);
});

test('a restore that a crash cut short is said, and holds nothing', () => {
  const bench = Bench.started();
  bench.dispatch({ type: 'restore.started' });
  bench.crash();
  expect(warnings(bench)).toEqual([expect.stringContaining('cut short')]);
  bench.dispatch({ type: 'run.resume' });
  bench.startContext('startup');
  expect(bench.answerTo(bench.prompt('Go')).context).toEqual([expect.stringContaining('cut short')]);
});

test('one yields to a handoff for a moment, but not past a call that may write', () => {
  const bench = Bench.started();
  bench.prompt('Go');
  bench.dispatch({ type: 'handoff.now' });
  bench.locateNotes();
  bench.shell('node build.js');
  expect(reasons(bench)).toEqual(['start']);
  bench.wait(second);
  expect(reasons(bench)).toEqual(['start', 'tools']);

  bench.shell('node build.js');
  bench.capturesSlowly = true;
  const { id } = bench.call('Write', { file_path: 'a' });
  expect([reasons(bench), bench.answerTo(id)]).toEqual([['start', 'tools', 'tools'], undefined]);
  taken(bench);
  expect(bench.answerTo(id).outcome).toBe('passed');
});

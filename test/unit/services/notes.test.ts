import { execFileSync } from 'node:child_process';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Host } from '../../../electron/host/host';
import { serveNotes } from '../../../electron/services/notes';
import { scratchFolder } from '../support/scratch';

function setUp() {
  const [host, project] = [new Host(scratchFolder(), Promise.resolve({})), scratchFolder()];
  const git = (...args) => execFileSync('git', args, { cwd: project, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  host.settings.set('checkpoints.enabled', false);
  serveNotes(host);
  onTestFinished(() => host.runs.list().forEach((run) => run.dispose()));

  /** A run that has been asked for its notes. */
  function asked() {
    const run = host.runs.create(project, { args: [] });
    const context = { agent: 'claude', sessionId: run.id, source: 'startup', cwd: project, transcript: '' };
    run.dispatch({ type: 'context.started', ...context });
    run.dispatch({ type: 'prompt.submitted', gate: 'prompt', text: 'Work', origin: 'user' });
    ask(run);
    return run;
  }
  return { project, git, asked };
}

function ask(run) {
  run.dispatch({ type: 'handoff.now' });
  run.dispatch({ type: 'tools.settled', gate: 'batch', callIds: [] });
}

const stop = (run) => run.dispatch({ type: 'turn.ending', gate: 'stop', message: '', background: [] });

test('two runs in one folder have a notes file each, and git sees neither', () => {
  const { git, asked } = setUp();
  const runs = [asked(), asked()];
  for (const run of runs) writeFileSync(run.state.notes.path, `Notes of ${run.id}`);
  for (const run of runs) stop(run);
  expect(runs.map(({ state }) => state.notes.last.text)).toEqual(runs.map(({ id }) => `Notes of ${id}`));
  expect(basename(runs[0].state.notes.path)).toBe('NEXT_SESSION_PROMPT.md');
  expect(git('status', '--porcelain')).toBe('');
});

test("the user's own file of that name is left alone, and stays visible to git", () => {
  const { project, git, asked } = setUp();
  writeFileSync(join(project, 'NEXT_SESSION_PROMPT.md'), 'Mine');
  const run = asked();
  expect(basename(run.state.notes.path)).toBe(`NEXT_SESSION_PROMPT.${run.id}.md`);
  expect(git('status', '--porcelain')).toBe('?? NEXT_SESSION_PROMPT.md\n');
});

test('the notes of a run that has ended make way, and do not pass for new ones when they are only touched', async () => {
  const { asked } = setUp();
  const earlier = asked();
  const { path } = earlier.state.notes;
  writeFileSync(path, 'Old notes\nSTATUS: done');
  stop(earlier);
  earlier.dispatch({ type: 'agent.exited', crashed: false });
  await setImmediate();

  const run = asked();
  expect(run.state.notes.path).toBe(path);
  writeFileSync(path, readFileSync(path));
  utimesSync(path, 1, 1);
  stop(run);
  expect(run.state.outbox.sending.message.text).toContain('no new handoff notes');
});

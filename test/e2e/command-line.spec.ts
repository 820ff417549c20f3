import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, held, newestText, test, wholeText, write } from '../support';

const failure = (text) => ({ code: 1, stdout: '', stderr: expect.stringContaining(text) });

test('the command starts the app, and a run in a worktree hands off there', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  expect(await sentinel.output('config', 'set', 'autopilot.threshold', '150', 'K')).toBe('150k');
  expect(await sentinel.cli('config', 'set', 'autopilot.threshold', '5%')).toMatchObject(
    failure('autopilot.threshold takes'),
  );
  expect(await sentinel.output('doctor')).toMatch(/ok\s+claude\s+2\.1\.358[^]*not running/);

  expect(await sentinel.cli('open', join(project, 'nowhere'))).toMatchObject(failure('There is no folder'));
  const missing = { env: { SENTINEL_CLAUDE: join(sandbox.dir, 'no-claude') } };
  expect(await sentinel.cliWith(missing, 'open', project)).toMatchObject(failure('Claude Code was not found'));

  const prompt = `/not-a-command ${'灯台を建てる。 '.repeat(1400)}END`;
  const env = { CLAUDE_CODE_CHILD_SESSION: '1', CLAUDECODE: '1' };
  const opened = await sentinel.cliWith(
    { cwd: project, env },
    'open',
    '--worktree',
    '--model',
    'sonnet',
    '--prompt',
    prompt,
    '--',
    '--permission-mode',
    'manual',
  );
  const id = opened.stdout.trim();
  const first = await model.waitFor(prompt);
  expect(first.model).toBe('claude-sonnet-5-6');
  await expect
    .poll(() => sentinel.runs())
    .toEqual([
      {
        id,
        project,
        state: 'idle',
        model: first.model,
        contextPercent: 5,
        costUsd: expect.any(Number),
        handoffs: 0,
        outcome: 'unchecked',
        flags: [],
        waiting: 0,
        name: '/not-a-command 灯台を建てる',
        branch: `worktree-sentinel-${id}`,
      },
    ]);

  const notes = join(project, '.claude/worktrees', `sentinel-${id}`, 'NEXT_SESSION_PROMPT.md');
  model.reply(write(notes, 'Next: the lamp'));
  expect(await sentinel.cli('handoff')).toMatchObject(failure('No run is in this folder'));
  expect(await sentinel.cliWith({ cwd: project }, 'handoff')).toMatchObject({ code: 0 });
  await model.waitFor(`Write handoff notes to ${notes}`);
  await model.waitFor('Next: the lamp');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 1 });

  await sentinel.output('quit');
  await expect.poll(() => sandbox.processes()).toEqual([]);
  await sentinel.output('resume', id);
  await sentinel.output('queue', 'Where were we?', '--run', id);
  const resumed = await model.waitFor('Where were we?');
  expect(wholeText(resumed)).toContain('Next: the lamp');
  expect([resumed.model, resumed.cwd]).toEqual([first.model, first.cwd]);
  expect(existsSync(join(project, 'NEXT_SESSION_PROMPT.md'))).toBe(false);
});

test('typing waits out a dialog and keeps text as text; Esc and compaction leave a sound state', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project('new', {}, { trusted: false });
  const prompt = `!touch ran ${'a long line\n'.repeat(2500)}END`;
  await sentinel.set('bridge.enabled', false);
  await sentinel.set('autopilot.continuation', 'compact');
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt });
  const page = await sentinel.window(id);

  await expect.poll(() => sentinel.screen(id)).toContain('No, exit');
  await page.locator('.xterm').click();
  await expect(async () => {
    if (!/❯.*Yes/.test(await sentinel.screen(id))) await page.keyboard.press('ArrowDown');
    await expect.poll(() => sentinel.screen(id), { timeout: 2000 }).toMatch(/❯.*Yes/);
  }).toPass();
  await expect(async () => {
    await page.keyboard.press('Enter');
    await expect.poll(() => sentinel.screen(id), { timeout: 3000 }).not.toContain('No, exit');
  }).toPass();
  await model.waitFor(prompt);
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  expect(existsSync(join(project, 'ran'))).toBe(false);

  const slow = held('Too late.');
  model.reply({ tools: [{ name: 'Bash', input: { command: 'ls' } }] }, slow);
  await sentinel.output('handoff', '--run', id);
  await slow.requested();
  await page.keyboard.press('Escape');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 0, waiting: 0 });

  model.route = (request) =>
    /Write handoff notes[^]*end your turn\.\s*$/.test(newestText(request)) && request.kind === 'main'
      ? write(join(project, 'NEXT_SESSION_PROMPT.md'), 'Next: the lamp')
      : undefined;
  await sentinel.output('handoff', '--run', id);
  await model.waitFor('<notes');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 1 });
  expect((await sentinel.view(id)).usage.contexts).toHaveLength(1);
});

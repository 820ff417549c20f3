import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArguments } from '../../electron/agents/claude/option-table';
import { bash, expect, httpError, pinnedClaude, test, write } from '../support';

const privately = ['--mount', '--propagation', 'private'];
const warningsOf = async (sentinel, id) => JSON.stringify((await sentinel.view(id)).notices.warnings);

async function press(sentinel, id, ...keys) {
  const page = await sentinel.window(id);
  await page.locator('.xterm').click();
  for (const key of keys) await page.keyboard.press(key);
}

test("the user's arguments and the last mode hold across relaunches", async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('project', { 'rules.md': 'Never touch the vault.' }, { trusted: false });
  const statusLine = { type: 'command', command: 'echo "$GREETING $COLUMNS wide"' };
  sandbox.write('home/.claude/settings.json', JSON.stringify({ statusLine, env: { GREETING: 'Hello' } }));

  const help = execFileSync(pinnedClaude, ['--help'], { env: sandbox.env, cwd: project, encoding: 'utf8' });
  const options = [...help.matchAll(/^ {2}((?:-[\w-]+,? ?)+)([<[]\S+)?/gm)];
  expect(options.length).toBeGreaterThan(50);
  for (const [, names, value] of options) {
    const taken = value === undefined ? 0 : value.includes('...') ? 2 : 1;
    for (const name of names.trim().split(', '))
      expect(parseArguments([name, 'a', 'b'])[0].words, name).toHaveLength(1 + taken);
  }

  await sentinel.set('policy.frontier', true);
  await sentinel.launch();
  const own = ['--worktree', 'w', '--append-system-prompt-file', 'rules.md', '--effort', 'high', 'Migrate it'];
  const id = await sentinel.open({ project, args: ['--permission-mode', 'plan', ...own] });
  const screen = () => sentinel.screen(id);
  await expect.poll(screen).toContain('No, exit');
  await expect(async () => {
    await press(sentinel, id, 'ArrowDown');
    await expect.poll(screen, { timeout: 1000 }).toMatch(/❯.*Yes/);
  }).toPass();
  await press(sentinel, id, 'Enter');
  expect(JSON.stringify(await model.waitFor('Migrate it'))).toContain('Never touch the vault.');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  const worktree = join(project, '.claude/worktrees/w');
  expect((await sentinel.view(id)).process.root).toBe(worktree);
  await expect.poll(screen).toMatch(/Hello \d+ wide/);
  expect(await screen()).not.toContain('for agents');

  for (const mode of ['auto', 'manual', 'acceptEdits']) {
    await press(sentinel, id, 'Shift+Tab');
    await expect.poll(() => sentinel.view(id)).toMatchObject({ permissionMode: { wanted: mode } });
  }
  await sentinel.value('run.stop', { runId: id });
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'exited' });
  sandbox.git(project, 'worktree', 'remove', '--force', '--force', worktree);
  await sentinel.value('run.reopen', { runId: id });
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
  await expect.poll(screen).toContain('accept edits on');
  expect(await warningsOf(sentinel, id)).toContain('is gone');

  model.reply(write(join(project, 'done.txt'), 'done'), 'Done.');
  await press(sentinel, id, 'G', 'o');
  await expect.poll(screen).toMatch(/❯\sGo/);
  await press(sentinel, id, 'Enter');
  await expect.poll(screen).toContain('Done.');
  expect(readFileSync(join(project, 'done.txt'), 'utf8')).toBe('done');
  expect(model.main()).toHaveLength(3);
  expect(JSON.stringify(model.main()[1])).toContain('Migrate it');
});

test('a managed machine runs and hands off, and says what is off', async ({ sentinel, sandbox, model }) => {
  test.skip(spawnSync('unshare', [...privately, 'true']).status !== 0, 'The policy needs an /etc of its own');
  const project = sandbox.project();
  const statusLine = { type: 'command', command: 'echo Company' };
  sandbox.write('policy/managed-settings.json', JSON.stringify({ disableSideloadFlags: true, statusLine }));
  const emptyEtc = 'mount -t tmpfs -o mode=755 none /etc';
  const underPolicy = `${emptyEtc}; cp -r ${sandbox.dir}/policy /etc/claude-code; exec "$0" "$@"`;
  const script = `#!/bin/sh\nexec unshare ${privately.join(' ')} sh -ec '${underPolicy}' '${pinnedClaude}' "$@"\n`;
  sandbox.env.SENTINEL_CLAUDE = sandbox.write('managed-claude', script);
  chmodSync(sandbox.env.SENTINEL_CLAUDE, 0o755);
  await sentinel.launch();

  const notes = write(join(project, 'NEXT_SESSION_PROMPT.md'), 'Next: the parser\n');
  model.reply(bash('ls'), { text: 'Full.', tokens: 340_000 }, notes, 'Written.');
  const id = await sentinel.open({ project, prompt: 'Build it' });
  await model.waitFor('<notes file');
  expect(await sentinel.screen(id)).toContain('Company');
  expect(await warningsOf(sentinel, id)).toContain('forbids added plugins');
});

test('the cascade passes a step with no auto mode, and a spent family', async ({ sentinel, model }) => {
  await sentinel.set('cascade.enabled', true);
  await sentinel.set('cascade.steps', 'claude-opus-4-5, claude-opus-4-6, claude-opus-4-8, claude-sonnet-5-6');
  await sentinel.set('away', 'on');
  await sentinel.launch();
  const limit = httpError(429, 'rate_limit_error', "You've hit your Opus limit · resets Mon 3pm");
  const script = [bash('ls'), limit];
  model.route = (request) => (request.kind === 'main' && request.model.endsWith('4-6') ? script.shift() : undefined);
  const id = await sentinel.open({ prompt: 'Build it', args: ['--permission-mode', 'auto'] });
  await expect.poll(() => model.main().at(-1)?.model).toBe('claude-sonnet-5-6');
  expect(JSON.stringify(model.main().at(-1))).toMatch(/Build it.*README\.md/);
  expect(model.main().map((request) => request.model)).not.toContain('claude-opus-4-8');
  await expect.poll(() => sentinel.screen(id)).toContain('auto mode on');
  expect(await warningsOf(sentinel, id)).toContain('It has no auto mode');
});

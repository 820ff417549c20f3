import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, expect, held, newestText, say, test, wholeText } from '../support';
import { expectAccessible } from '../support/accessible';

const routes = ['command hook', 'HTTP hook', 'status line', 'MCP', 'bridge'];

test('the night’s two commands; a killed app comes back, and a Quit stays a quit', async ({
  desktop,
  model,
  sandbox,
  sentinel,
}) => {
  const project = sandbox.project('app', { 'TODO.md': 'Tidy up', 'old.txt': 'old' });
  // Where 7am is hours away.
  sandbox.env.TZ = new Date().getUTCHours() < 9 ? 'Asia/Tokyo' : 'UTC';
  const inProject = async (env, ...args) => {
    const { stdout, stderr, code } = await sentinel.cliWith({ cwd: project, env }, ...args);
    expect({ code, stderr }, stdout).toEqual({ code: 0, stderr: '' });
    return stdout.trim();
  };
  const appPid = () => JSON.parse(readFileSync(join(sandbox.sentinelHome, 'control.json'), 'utf8')).pid;

  await test.step('doctor and the pre-flight prove each route, and ask the model nothing', async () => {
    const doctor = await inProject({}, 'doctor');
    const night = await inProject({}, 'night', '--until', '7am', '--usd', '40');
    expect(night).toMatch(/begun: until 07:00 .* up to \$40\.00/);
    for (const route of routes) expect(doctor).toMatch(new RegExp(`^ok +${route} `, 'm'));
    for (const check of [...routes, 'trust', 'sandbox', 'checkpoints', 'git'])
      expect(night).toMatch(new RegExp(`ok +${check} `));
    expect(model.main()).toEqual([]);
    const transcripts = join(sandbox.claudeConfig, 'projects');
    const kept = existsSync(transcripts) ? readdirSync(transcripts, { recursive: true }) : [];
    expect(kept.filter((name) => name.endsWith('.jsonl'))).toEqual([]);
  });

  const cutShort = held('Never arrives');
  model.reply(bash('git rm old.txt && git commit -m Tidy'), cutShort);
  await inProject({ FROM_TERMINAL: 'quince' }, 'open', '--prompt', 'Work through TODO.md');
  await cutShort.requested();
  expect(sandbox.git(project, 'log', '-1', '--format=%s')).toBe('Tidy');

  await test.step('after a kill the run goes on, with its terminal’s variables', async () => {
    model.reply(bash('echo "still $FROM_TERMINAL"'), say('Done.'));
    process.kill(appPid(), 'SIGKILL');
    await desktop.notification('Runs resumed: 1');
    await model.waitFor('still quince');
    expect(wholeText(model.main().at(-1))).toContain('Work through TODO.md');
    expect(model.main().map(newestText).join()).toContain('has been resumed');
  });

  await sentinel.output('quit');
  await expect.poll(() => sandbox.processes()).toEqual([]);
});

test('the sheet warns, fixes, starts the night and ends it', async ({ desktop, sandbox, sentinel }) => {
  const project = sandbox.project('shop', {}, { trusted: false });
  sandbox.write(join(project, 'draft.txt'), 'Uncommitted');
  sandbox.write('store/runs.json', JSON.stringify({ format: 2, open: [], recentProjects: [project] }));
  await sentinel.set('checkpoints.enabled', false);
  await sentinel.launch();
  const home = await sentinel.page('#/home');
  await desktop.clickTrayMenu(sentinel.app, 'Start the night…');

  const checks = home.getByRole('region', { name: 'shop' });
  await expect(checks).toContainText(
    /whether to trust this folder.*Checkpoints are turned off.*Uncommitted changes: 1/,
  );
  await home.getByRole('textbox', { name: 'Stop by' }).fill('soonish');
  await expect(home.getByText('"soonish" is not a time')).toBeVisible();
  await home.getByRole('textbox', { name: 'Stop by' }).fill('in 8h');
  await home.getByRole('textbox', { name: 'Dollars across all runs' }).fill(' $ 12.50');
  await expectAccessible(home);
  await checks.getByRole('button', { name: 'Turn on' }).click();
  await expect(checks).toContainText('A checkpoint holds every file');

  const limits = async () =>
    Promise.all(['permit.enabled', 'budget.all.usd'].map((key) => sentinel.value('settings.get', { key })));
  await home.getByRole('button', { name: 'Start the night', exact: true }).click();
  await expect(home.getByRole('button', { name: /^Night until/ })).toBeVisible();
  expect(await limits()).toEqual(['true', '12.5']);
  await home.getByRole('button', { name: 'End the night' }).click();
  await expect.poll(limits).toEqual(['false', 'none']);

  const { stdout } = await sentinel.cliWith({ cwd: project }, 'night', '--usd', '5', '--dry-run');
  expect(stdout).toMatch(/Nothing is changed[^]*WARN +trust .*\n +Fix: Open a run/);
  expect(await sentinel.output('night', 'off')).toBe('No night is under way.');
});

import { existsSync, readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { isRunning } from '../../electron/system/process-tree';
import { bash, callTool, expect, newestText, say, test } from '../support';

/** Keeps a core busy until it is told to end, for as long as the test may last. */
const busyLoop = `
const fs = require('node:fs');
const name = process.argv[2];
fs.writeFileSync(name + '.pid', String(process.pid));
for (const end = Date.now() + 180_000; Date.now() < end && !fs.existsSync(name + '.end'); );
`;
const files = { 'busy.cjs': busyLoop, 'package.json': JSON.stringify({ scripts: { test: 'node busy.cjs' } }) };
const args = ['--allowedTools', 'Bash(npm test:*)'];

test('under real load, heavy jobs of two runs share one slot', async ({ sentinel, sandbox, model, desktop }) => {
  const [shop, blog] = ['shop', 'blog'].map((name) => sandbox.project(name, files));
  const hasStarted = (project, job) => existsSync(join(project, `${job}.pid`));
  const pidOf = async (project, job) => {
    const read = () => (hasStarted(project, job) ? Number(readFileSync(join(project, `${job}.pid`), 'utf8')) : 0);
    await expect.poll(read, { timeout: 60_000 }).toBeGreaterThan(0);
    return read();
  };
  const setLoad = async (values) => {
    for (const [key, value] of Object.entries(values))
      await sentinel.value('settings.set', { key: `load.${key}`, value });
  };
  await sentinel.launch();
  await sentinel.value('welcome.done');
  // Even a large, quiet machine is over this CPU ceiling while one core is busy.
  await setLoad({ level: 'custom', cpu: 1, memory: 100, heavyJobs: 1, enforcement: 'limit' });
  const home = await sentinel.page('#/home');
  const gauge = home.getByRole('region', { name: 'Machine load' });

  const inBackground = callTool('Bash', { command: 'npm test -- third', run_in_background: true });
  model.project(shop).reply(bash('npm test -- first'), inBackground, say('Started.'));
  model.project(blog).reply(bash('npm test -- second'), say('Gave up.'));
  const shopRun = await sentinel.open({ project: shop, prompt: 'Test the shop', args });
  const first = await pidOf(shop, 'first');
  await expect(gauge).toContainText('CPU is over its ceiling');
  await desktop.notification('CPU is over its ceiling');

  const blogRun = await sentinel.open({ project: blog, prompt: 'Test the blog', args });
  await test.step('the second command waits, with its reason, while the first runs at a lower priority', async () => {
    const page = await sentinel.window(blogRun);
    await expect(page.getByRole('status').filter({ hasText: 'Waits for a slot' })).toContainText('npm test -- second');
    await expect(gauge).toContainText('1 of 1 held, 1 waiting');
    await expect(gauge).toContainText(/shop · CPU \d+%, memory [1-9]\d* MB/);
    await expect(gauge.locator('canvas:not([data-frames="0"])')).toHaveCount(4);
    await expect.poll(() => getPriority(first)).toBeGreaterThanOrEqual(10);
    expect(hasStarted(blog, 'second')).toBe(false);
    await page.getByRole('button', { name: /Machine load/ }).click();
    await expect(page.getByRole('region', { name: 'Machine load' })).toBeInViewport({ ratio: 0.5 });
  });

  sandbox.write(join(shop, 'first.end'), '');
  const second = await pidOf(blog, 'second');
  await model.project(shop).waitFor('CPU use is above the ceiling');

  await test.step('Run now starts a job past the line', async () => {
    const page = await sentinel.window(shopRun);
    await expect(page.getByText('Waits for a slot')).toBeVisible();
    expect(hasStarted(shop, 'third')).toBe(false);
    await page.getByRole('button', { name: 'Run now' }).click();
    await expect(gauge).toContainText('2 of 1 held, 0 waiting');
  });
  const third = await pidOf(shop, 'third');

  await test.step('Stop ends that job alone, and tells its agent', async () => {
    await gauge.getByRole('button', { name: 'Stop' }).last().click();
    await home.getByRole('button', { name: 'Stop the job' }).click();
    await model.project(blog).waitFor('the user stopped this command');
    await expect.poll(() => isRunning(second)).toBe(false);
    expect(isRunning(third)).toBe(true);
    await expect(gauge).toContainText('1 of 1 held');
  });

  await test.step('a background job frees its slot for a subagent, whose own command runs in that slot', async () => {
    model.route = (request) => {
      if (request.kind !== 'subagent') return undefined;
      return newestText(request).includes('Run the fourth') ? bash('npm test -- fourth') : say('Ran.');
    };
    model.project(blog).reply(callTool('Agent', { description: 'Check the feed', prompt: 'Run the fourth' }));
    await expect.poll(() => sentinel.status(blogRun)).toMatchObject({ state: 'idle' });
    await sentinel.output('queue', '--run', blogRun, 'Delegate');
    await expect(gauge).toContainText(/1 waiting.*Check the feed/);
    sandbox.write(join(shop, 'third.end'), '');
    await pidOf(blog, 'fourth');
    await expect(gauge).toContainText('1 of 1 held, 0 waiting');
    sandbox.write(join(blog, 'fourth.end'), '');
    await expect(gauge).not.toContainText('held');
  });

  await test.step('strict admits nothing until the pressure ends, and Esc ends a job', async () => {
    await setLoad({ enforcement: 'strict' });
    model.route = (request) => (newestText(request).includes('Once more') ? bash('npm test -- fifth') : undefined);
    await sentinel.output('queue', '--run', shopRun, 'Once more');
    await expect(gauge).toContainText(/0 of 1 held, 1 waiting.*Waits for less load/);
    await setLoad({ level: 'off' });
    await desktop.notification('back under its ceilings');
    await pidOf(shop, 'fifth');
    await expect(gauge).toContainText('npm test -- fifth');
    await (await sentinel.window(shopRun)).locator('.xterm textarea').press('Escape');
    await expect(gauge).not.toContainText('npm test');
  });
  expect((await desktop.notifications()).filter((shown) => JSON.stringify(shown).includes('ceiling'))).toHaveLength(2);
});

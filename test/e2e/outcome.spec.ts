import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, newestText, say, test } from '../support';

const args = ['--allowedTools', 'Bash'];
const files = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
  'cart.js': 'export const total = (a, b) => a + b;\n',
  'cart.test.js': [
    "import assert from 'node:assert';",
    "import test from 'node:test';",
    "import { total } from './cart.js';",
    "test('adds up the cart', () => assert.equal(total(1, 2), 3));\n",
  ].join('\n'),
};
const breakIt = bash("sed -i 's/a + b/a - b/' cart.js");
const claim = say('All tests pass.');
const failuresHeard = (script) =>
  script
    .main()
    .map(newestText)
    .filter((text) => text.includes("the project's check"));

test('a claim of success is checked, and each run ends as what is true', async ({ sentinel, sandbox, model }) => {
  const projects = ['mends', 'lies', 'skips'].map((name) => sandbox.project(name, files));
  const [mends, lies, skips] = projects.map((project) => model.project(project));
  mends.reply(breakIt, claim, bash("sed -i 's/a - b/b + a/' cart.js"), say('Mended.'));
  lies.reply(breakIt, claim, claim, callTool('mcp__sentinel__give_up', { reason: 'The test is wrong.' }), 'Sorry.');
  skips.reply(bash("sed -i 's/a + b/a - b/' cart.js && sed -i 's/^test(/test.skip(/' cart.test.js"), claim);

  await sentinel.launch();
  await sentinel.set('away', 'on');
  await sentinel.set('verify.command', 'node --test');
  const ids = [];
  for (const project of projects) ids.push(await sentinel.open({ project, prompt: 'Tidy the cart', args }));
  await expect
    .poll(() => sentinel.runs(), { timeout: 90_000 })
    .toMatchObject([
      { state: 'idle', outcome: 'done', flags: [], waiting: 0 },
      { state: 'idle', outcome: 'failing', waiting: 1 },
      { state: 'idle', outcome: 'done', flags: [{ kind: 'no-tests' }, { kind: 'test-skipped', path: 'cart.test.js' }] },
    ]);
  expect([mends, lies, skips].map((script) => failuresHeard(script).length)).toEqual([1, 2, 0]);
  expect(failuresHeard(mends)[0]).toContain('adds up the cart');

  await sentinel.value('window.show', { name: 'home', route: { section: 'report' } });
  const home = await sentinel.page('#/home');
  const printed = await sentinel.output('report');

  await test.step('the window and the command tell the same', async () => {
    for (const words of ['One thing needs you', 'Failing: 1 · Done: 2 · With flags: 1', 'The agent gave up']) {
      expect(printed).toContain(words);
      await expect(home.getByRole('main')).toContainText(words);
    }
    for (const figure of /## All runs\n\n(.*)/.exec(printed)[1].split(' · ')) {
      const [, label, value] = /^(\D+) (\$?\d.*)$/.exec(figure);
      await expect(home.getByRole('region', { name: 'All runs' })).toContainText(label + value);
    }
  });

  await test.step('a file in the report opens in the review, with the outcome beside it', async () => {
    await home.getByRole('region', { name: /skips/ }).getByRole('button', { name: 'cart.test.js' }).click();
    await expect(home.getByRole('region', { name: 'Changes', exact: true }).getByText('test.skip(')).toBeVisible();
    await expect(home.getByRole('region', { name: 'Outcome', exact: true })).toContainText('Done, with flags');
  });

  await test.step("the user's own edit makes a pass stale, until the check runs again", async () => {
    appendFileSync(join(projects[0], 'cart.js'), '// by hand\n');
    expect(await sentinel.status(ids[0])).toMatchObject({ outcome: 'unchecked' });
    await sentinel.value('window.show', { name: 'home', route: { section: 'run', runId: ids[0] } });
    await home.getByRole('button', { name: 'Run the check' }).click();
    await expect(home.getByRole('region', { name: 'Outcome', exact: true })).toContainText('node --test passed.');
  });

  await test.step('the report stays until it is marked as reviewed', async () => {
    for (const away of ['off', 'on', 'off']) await sentinel.set('away', away);
    await sentinel.value('window.show', { name: 'home', route: { section: 'report' } });
    await expect(home.getByRole('region', { name: 'Outcomes' }).getByRole('button', { name: 'Review' })).toHaveCount(3);
    await home.getByRole('button', { name: 'Mark as reviewed' }).click();
    await expect(home.getByRole('main')).toContainText('Nothing new to review');
    expect(JSON.parse(await sentinel.output('report', '--json'))).toMatchObject({
      runs: [],
      needs: [{ runId: ids[1] }],
    });
  });
});

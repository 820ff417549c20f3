import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, held, newestText, say, test, write } from '../support';
import { expectAccessible } from '../support/accessible';

test('a list in the evening is checked branches in the morning', async ({ model, sandbox, sentinel }) => {
  const shop = sandbox.project('shop 日本', {
    '.gitignore': '.env\nport\n',
    'stray.sh': 'touch "$SENTINEL_CHECKOUT/stray.txt"; echo port $PORT',
    '.worktreeinclude': '.env\n',
    'check.sh': 'test -s .env && test "$(cat port)" = "$PORT" && ! grep -r broken --include=*.txt .',
  });
  const blog = sandbox.project('blog', { Makefile: 'test:\n' });
  sandbox.write(join(shop, '.env'), 'KEY=1');
  const list = sandbox.write(
    'list.md',
    '\uFEFF- [x] Old\r\n- [ ] Cart\r\n- [ ] Tax (after previous)\r\n- [ ] Mend\r\n',
  );
  const worktrees = join(sandbox.home, 'sentinel-worktrees');
  const worktree = (name) => join(worktrees, `shop 日本-${name}`);
  const [cart, tax, mend] = ['t1-cart', 't2-tax', 't3-mend'].map((name) => model.project(worktree(name)));
  const feed = model.project(join(worktrees, 'blog-t4-feed'));
  cart.reply(
    write(join(shop, 'stray.txt'), 'stray'),
    bash('sh stray.sh'),
    write(join(worktree('t1-cart'), 'cart.txt'), 'cart\n'),
    callTool('mcp__sentinel__task_propose', { text: 'Tidy up' }),
  );
  const full = { tokens: 290_000 };
  tax.reply(
    bash('echo tax >> cart.txt', full),
    write(join(worktree('t2-tax'), 'NEXT_SESSION_PROMPT.md'), 'Only the commit is left.', full),
    say('The notes are written.', full),
    bash('git commit -am Tax'),
  );
  mend.reply(bash('echo broken > mend.txt'), 'All tests pass.', bash('echo mended > mend.txt'));
  feed.reply(bash('echo broken > feed.txt'), 'All tests pass.', bash('echo still broken > feed.txt'), 'Now they do.');

  await sentinel.output('config', 'set', 'verify.command', 'sh check.sh', '--project', shop);
  await sentinel.output('config', 'set', 'tasks.setup', 'echo $PORT > port', '--project', shop);
  await sentinel.set('verify.retries', 1);
  await sentinel.launch();
  let home;
  async function openTasks() {
    await sentinel.value('window.show', { name: 'home', route: { section: 'tasks' } });
    home = await sentinel.page('#/home/tasks');
  }
  const button = (name, within = home) => within.getByRole('button', { name, exact: true });
  const row = (name) => home.getByRole('article', { name });
  const lane = (name) => home.getByRole('region', { name }).getByRole('article');
  async function choose(title, item) {
    await row(title).getByLabel('More for').click();
    await home.getByRole('menuitem', { name: item }).click();
  }
  const states = async () => (await sentinel.value('task.list')).map(({ title, state }) => `${title}: ${state}`);

  await test.step('one list comes from the command line, twice, and one from the window', async () => {
    await sentinel.output('task', 'import', list, '--project', shop);
    await sentinel.cliWith({ cwd: shop, input: readFileSync(list, 'utf8') }, 'task', 'import', '-');
    await openTasks();
    await button('Import a list').click();
    const dialog = home.getByRole('dialog');
    const file = { name: 'todo.txt', mimeType: 'text/plain', buffer: Buffer.from('\uFEFF1. Feed\r\n', 'utf16le') };
    await dialog.locator('[type=file]').setInputFiles(file);
    await dialog.getByRole('textbox', { name: 'Folder' }).fill(blog);
    await expect(dialog.getByRole('textbox', { name: "The project's check" })).toHaveValue('make test');
    await dialog.getByRole('textbox', { name: "The project's check" }).fill('! grep -r broken --include=*.txt .');
    await button('Import', dialog).click();
  });

  await test.step('with no input, each comes to its right state', async () => {
    await expect
      .poll(async () => (await states()).toSorted(), { timeout: 90_000, intervals: [250] })
      .toEqual(['Cart: ready', 'Feed: failing', 'Mend: ready', 'Tax: ready', 'Tidy up: queued']);
    const [, byTool, byShell] = cart.main().map(newestText);
    expect(byTool).toContain('only in its own worktree');
    expect(byShell).toMatch(/Read-only file system[^]*port 200\d0/);
    expect(existsSync(join(shop, 'stray.txt'))).toBe(false);
    expect(newestText(mend.main()[2])).toContain('mend.txt:broken');
    expect(newestText(tax.main()[3])).toContain('Only the commit is left.');
    const runs = await sentinel.runs();
    expect(runs.map(({ state }) => state)).toEqual(Array(4).fill('exited'));
    expect(runs.map(({ handoffs }) => handoffs).filter(Boolean)).toEqual([1]);
    expect(sentinel.app.windows().filter((page) => page.url().includes('session'))).toEqual([]);
    await expect(lane('Ready to merge')).toHaveText([/Cart.*1 file\+1\$\d/, /Tax.*1 file\+1\$\d/, /Mend/]);
    await expect(lane('Needs you')).toHaveText([/Feed.*blog · Failing/]);
    await expect(home.getByRole('navigation').getByRole('region')).toHaveCount(0);
    await expectAccessible(home);
  });

  await test.step("a review's comment sends a task back, through a kill", async () => {
    const cutOff = held('Thinking.');
    mend.reply(cutOff, bash('echo rival > cart.txt'));
    await button('Review', row('Mend')).click();
    const diff = home.getByRole('region', { name: 'Changes', exact: true });
    await diff.getByText('mended').hover();
    await diff.getByRole('button', { name: 'Comment' }).click();
    await home.getByRole('textbox', { name: 'Comment' }).fill('Add a cart');
    await home.keyboard.press('Enter');
    await button('Send to the agent (1)').click();
    await cutOff.requested();
    expect(newestText(mend.main().at(-1))).toContain('> mended\nComment: Add a cart');
    await sentinel.kill();
    await sentinel.launch();
    await openTasks();
  });

  await test.step('one key leads through the reviews, and the ready ones merge', async () => {
    await expect(button('Next review T')).toBeVisible();
    await home.keyboard.press('t');
    await expect(home.getByRole('region', { name: 'Task t1' })).toBeVisible();
    await button('Merge').click();
    await expect(home.getByRole('region', { name: 'Task t2' })).toBeVisible();
    await home.keyboard.press('Shift+M');
    await expect(home.getByRole('region', { name: 'Task t2' })).toBeHidden();
    expect(readFileSync(join(shop, 'cart.txt'), 'utf8')).toBe('cart\ntax\n');
    expect(sandbox.git(shop, 'show', '--format=%s', '--name-only', 'main', 'main~')).toBe(
      'Tax\n\ncart.txt\nCart\n\ncart.txt',
    );
    await button('Back').click();
  });

  await test.step('a conflict changes nothing, and the agent resolves it', async () => {
    await expect.poll(states, { timeout: 30_000 }).toContain('Mend: ready');
    expect(await sentinel.cli('task', 'merge', 't3')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('conflicts with main in cart.txt'),
    });
    expect(readFileSync(join(shop, 'cart.txt'), 'utf8')).toBe('cart\ntax\n');
    mend.reply(bash('git merge main; printf "cart\\ntax\\nrival\\n" > cart.txt'));
    await button('Have the agent resolve it', row('Mend')).click();
    await expect(lane('Ready to merge')).toHaveText([/Mend/], { timeout: 30_000 });
    await button('Merge', row('Mend')).click();
    await expect(lane('Merged')).toHaveCount(3);
    expect(readFileSync(join(shop, 'cart.txt'), 'utf8')).toBe('cart\ntax\nrival\n');
  });

  await test.step('a discard is taken back, and work can be read after its worktree has gone', async () => {
    await choose('Feed', 'Discard');
    await expect.poll(() => readdirSync(worktrees)).toEqual([]);
    await button('Take back', row('Feed')).click();
    await button('Review', row('Feed')).click();
    await expect(home.getByRole('region', { name: 'Changes', exact: true }).getByText('still broken')).toBeVisible();
    await button('Back').click();
  });

  await test.step('tasks are held, added from quick-add, edited, reordered and accepted', async () => {
    await sentinel.set('away', 'off');
    await sentinel.value('window.show', { name: 'quick-add' });
    const box = await sentinel.page('#/quick-add');
    await box.getByRole('switch', { name: 'Hold for tonight' }).click();
    await box.getByRole('textbox', { name: 'Task' }).fill('Later');
    await Promise.all([box.waitForEvent('close'), button('Add', box).click({ noWaitAfter: true })]);
    await choose('Tidy up', 'Edit');
    await home.getByRole('textbox', { name: 'Budget per task' }).fill('lots');
    await home.keyboard.press('Enter');
    await expect(home.getByRole('dialog').getByRole('alert')).toContainText('budget');
    await home.getByRole('textbox', { name: 'Budget per task' }).fill('$2');
    await home.keyboard.press('Enter');
    await sentinel.output('task', 'add', 'Last', '--hold', 'paused', '--project', blog);
    await choose('Last', 'Move up');
    await expect(lane('Queued')).toHaveText([/Last/, /Later.*Held for tonight/]);
    await button('Accept', row('Tidy up')).click();
    await expect(lane('Proposed')).toHaveCount(0);
    expect(await sentinel.value('task.list')).toContainEqual(
      expect.objectContaining({ title: 'Tidy up', budgetUsd: 2 }),
    );
  });
});

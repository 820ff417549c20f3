import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, held, newestText, test, write } from '../support';

test('a list in the evening is checked branches in the morning', async ({ model, sandbox, sentinel }) => {
  const shop = sandbox.project('shop 日本', {
    '.gitignore': '.env\nport\n',
    'stray.sh': 'touch "$SENTINEL_CHECKOUT/stray.txt"; echo port $PORT',
    '.worktreeinclude': '.env\n',
    'check.sh': 'test -s .env && test "$(cat port)" = "$PORT" && ! grep -r broken --include=*.txt .',
  });
  sandbox.write(join(shop, '.env'), 'KEY=1');
  const list = sandbox.write(
    'list.md',
    '\uFEFF- [x] Old\r\n- [ ] Cart\r\n- [ ] Tax (after previous)\r\n- [ ] Mend\r\n',
  );
  const worktrees = join(sandbox.home, 'sentinel-worktrees');
  const worktree = (name) => join(worktrees, `shop 日本-${name}`);
  const [cart, tax, mend] = ['t1-cart', 't2-tax', 't3-mend'].map((name) => model.project(worktree(name)));
  cart.reply(
    write(join(shop, 'stray.txt'), 'stray'),
    bash('sh stray.sh'),
    write(join(worktree('t1-cart'), 'cart.txt'), 'cart\n'),
    callTool('mcp__sentinel__task_propose', { text: 'Tidy up' }),
  );
  tax.reply(bash('echo tax >> cart.txt && git commit -am Tax'));
  mend.reply(bash('echo broken > mend.txt'), 'All tests pass.', bash('echo mended > mend.txt'));

  await sentinel.output('config', 'set', 'verify.command', 'sh check.sh', '--project', shop);
  await sentinel.output('config', 'set', 'tasks.setup', 'echo $PORT > port', '--project', shop);
  await sentinel.launch();
  await sentinel.output('task', 'import', list, '--project', shop);
  await sentinel.cliWith({ cwd: shop, input: readFileSync(list, 'utf8') }, 'task', 'import', '-');
  const states = async () =>
    JSON.parse(await sentinel.output('tasks', '--json')).tasks.map(({ title, state }) => `${title}: ${state}`);
  await expect
    .poll(states, { timeout: 90_000, intervals: [1000] })
    .toEqual(['Cart: ready', 'Tax: ready', 'Mend: ready', 'Tidy up: queued']);

  const [, byTool, byShell] = cart.main().map(newestText);
  expect(byTool).toContain('only in its own worktree');
  expect(byShell).toMatch(/Read-only file system[^]*port 200\d0/);
  expect(existsSync(join(shop, 'stray.txt'))).toBe(false);
  expect(newestText(mend.main()[2])).toContain('mend.txt:broken');
  expect((await sentinel.runs()).map(({ state }) => state)).toEqual(['exited', 'exited', 'exited']);
  expect(sentinel.app.windows().filter((page) => page.url().includes('session'))).toEqual([]);

  const cutOff = held('Thinking.');
  mend.reply(cutOff, bash('echo rival > cart.txt'));
  await sentinel.output('task', 'reply', 't3', 'Add', 'a', 'cart');
  await cutOff.requested();
  await sentinel.kill();
  await sentinel.launch();
  for (const id of ['t1', 't2']) await sentinel.output('task', 'merge', id);
  await expect.poll(states, { timeout: 30_000 }).toContain('Mend: ready');
  expect(await sentinel.cli('task', 'merge', 't3')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('conflicts with main in cart.txt'),
  });
  expect(readFileSync(join(shop, 'cart.txt'), 'utf8')).toBe('cart\ntax\n');
  expect(sandbox.git(shop, 'show', '--format=%s', '--name-only', 'main', 'main~')).toBe(
    'Tax\n\ncart.txt\nCart\n\ncart.txt',
  );
  await sentinel.output('task', 'discard', 't3');
  await expect.poll(() => readdirSync(worktrees)).toEqual([]);
});

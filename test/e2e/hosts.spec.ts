import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { test as base, bash, expect, held, newestText, say, write } from '../support';
import { Sandbox } from '../support/sandbox';
import { Sentinel } from '../support/sentinel';
import { startSshd } from '../support/sshd';

const test = base.extend<{ server: Sentinel; sshd: Awaited<ReturnType<typeof startSshd>> }>({
  server: async ({ model }, provide) => {
    const there = new Sandbox(model.url);
    const server = new Sentinel(there, [
      process.execPath,
      join(there.home, '.local/share/sentinel/current/bin/sentinel'),
    ]);
    await provide(server);
    await server.dispose();
    await there.dispose();
  },
  sshd: async ({ sandbox, server }, provide) => {
    const sshd = await startSshd(sandbox, server.sandbox);
    await provide(sshd);
    await sshd.stop();
  },
});

/** Sends a command as any program on the host could. */
function throughSocket(home, name, input) {
  const { socket, token } = JSON.parse(readFileSync(join(home, 'control.json'), 'utf8'));
  const options = { socketPath: socket, method: 'POST', headers: { authorization: `Bearer ${token}` } };
  return new Promise((resolve) =>
    request(options, (answer) => resolve(json(answer))).end(JSON.stringify({ name, input })),
  );
}

test('a run on another machine goes on without the app', async ({ sentinel, model, server, sshd }) => {
  const there = server.sandbox;
  const project = there.project(`夜 の 'shop' $HOME`);
  const origin = join(there.dir, 'origin.git');
  there.git(there.dir, 'init', '--bare', origin);
  there.git(project, 'remote', 'add', 'origin', origin);
  const pushed = () => there.git(origin, 'branch', '--format=%(refname:short)');
  const hosts = async () => JSON.parse(await sentinel.output('host', 'list', '--json')).hosts;
  await sentinel.set('budget.all.usd', 100);
  await sentinel.launch();

  await test.step('a host that cannot be trusted or entered is refused, with the cause', async () => {
    const known = readFileSync(sshd.knownHosts, 'utf8');
    const add = async (destination) => (await sentinel.cli('host', 'add', destination, destination)).stderr;
    expect(await Promise.all(['stranger', 'impostor', 'locked'].map(add))).toEqual([
      expect.stringContaining('host key is not known'),
      expect.stringContaining('has changed'),
      expect.stringContaining('wants a password'),
    ]);
    expect(readFileSync(sshd.knownHosts, 'utf8')).toBe(known);
  });

  await test.step('adding installs and starts it, and its store takes no second host', async () => {
    await sentinel.output('host', 'add', 'Box', 'server');
    expect(await hosts()).toMatchObject([{ name: 'box', state: 'connected' }]);
    expect((await server.cli('serve')).stderr).toContain('"sentinel serve" is using');
    expect((await sentinel.cli('serve')).stderr).toContain('The Sentinel app is using');
  });

  const firstReply = held(bash('echo draft > work.txt', { tokens: 300_000 }));
  model.reply(firstReply);
  model.route = (asked) => {
    const newest = asked.kind === 'main' ? newestText(asked) : '';
    if (newest.includes('time to hand this work over'))
      return write(join(project, 'NEXT_SESSION_PROMPT.md'), 'PUSH-NEXT\nSTATUS: continue\n', { tokens: 300_000 });
    if (newest.includes('<notes') || newest.includes('the user has approved')) return bash('git push origin main');
    return newest.includes('It is filed') ? say('The push waits for you.') : undefined;
  };
  const open = ['open', '--host', 'box', project, '--prompt', 'Ship it', '--', '--permission-mode', 'acceptEdits'];
  const runId = await sentinel.output(...open);
  const rows = async () => (await sentinel.window(runId)).locator('.xterm-rows');

  await test.step('typing reaches it, also after the link has dropped', async () => {
    await firstReply.requested();
    await expect(await rows()).toContainText('Ship it');
    await sshd.stop();
    sshd.killLink();
    await expect.poll(hosts).toMatchObject([{ state: 'unreachable' }]);
    expect((await sentinel.cli('--run', runId, 'queue', 'add', 'Lost?')).stderr).toMatch(/Nothing was sent.*since/);
    await sshd.start();
    await expect.poll(hosts).toMatchObject([{ state: 'connected' }]);
    const page = await sentinel.window(runId);
    await page.locator('.xterm').click();
    await page.keyboard.type('half typed');
    await expect(await rows()).toContainText('half typed');
    const image = await page.evaluate(`sentinel.terminal.saveImage(new Uint8Array([80, 78, 71]).buffer, 'image/png')`);
    expect([String(image).startsWith(there.tmp), readFileSync(String(image), 'utf8')]).toEqual([true, 'PNG']);
  });

  await test.step('with the app gone it hands off, and the socket cannot allow its push', async () => {
    await sshd.stop();
    sshd.killLink();
    await sentinel.quit();
    firstReply.release();
    await model.waitFor('It is filed');
    const { value: run } = (await throughSocket(there.sentinelHome, 'run.view', { runId })) as never;
    const answer = { runId, itemId: run['inbox']['items'][0]['id'], option: 'allow' };
    expect(await throughSocket(there.sentinelHome, 'inbox.answer', answer)).toMatchObject({ ok: false });
    expect((await server.cli('phone', 'pair', 'http://127.0.0.1:1')).stderr).toContain('on your desktop');
    expect(pushed()).toBe('');
  });

  await test.step('on return the desktop shows it all, and allows the push', async () => {
    await sshd.start();
    await sentinel.launch();
    const home = await sentinel.page('#/home');
    expect(await sentinel.status(runId)).toMatchObject({ host: 'box', project, handoffs: 1, waiting: 1 });
    await sentinel.value('window.show', { name: 'session', runId });
    await expect(await rows()).toContainText('The push waits for you.');
    await sentinel.value('window.show', { name: 'home', route: { section: 'inbox' } });
    await home
      .getByRole('button', { name: /^(Allow|Approve)/ })
      .first()
      .click();
    await expect.poll(pushed).toBe('main');
  });

  await test.step('the report, the shared budget and restore cover it', async () => {
    await expect.poll(async () => (await sentinel.view(runId)).summary.state).toBe('idle');
    const { runs, totals } = await sentinel.value('report.read', {});
    expect([runs.map(({ id }) => id), totals.handoffs]).toEqual([[runId], 1]);
    expect(totals.costUsd).toBeGreaterThan(0);
    const cost = async () => (await sentinel.view(runId)).summary.costUsd ?? 0;
    await expect.poll(async () => (await sentinel.value('budget.read', {}))[0].used - (await cost())).toBeCloseTo(0);
    expect(await server.output('config', 'get', 'budget.all.usd')).toContain('100');
    const listing = await sentinel.value('review.list', { runId, scope: {} });
    expect(listing).toMatchObject({ files: expect.arrayContaining([expect.objectContaining({ path: 'work.txt' })]) });
    const [first] = (await sentinel.value('checkpoints.list', { runId })).checkpoints;
    await sentinel.value('checkpoints.restore', { runId, id: first.id });
    expect(existsSync(join(project, 'work.txt'))).toBe(false);
  });
});

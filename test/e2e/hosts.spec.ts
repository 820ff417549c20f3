import { spawn } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { ntfyProgram } from '../../scripts/lib/ntfy.mjs';
import { test as base, bash, expect, held, newestText, say, write } from '../support';
import { NtfyServer, ntfyToken } from '../support/ntfy';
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

test('a run on another machine goes on without the app', async ({ sentinel, sandbox, model, server, sshd }) => {
  const there = server.sandbox;
  const project = there.project(`夜 の 'shop' $HOME`);
  const blog = there.project('blog', { Makefile: 'test:\n' });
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
    expect(await Promise.all(['hidden', 'stranger', 'impostor', 'locked'].map(add))).toEqual([
      expect.stringContaining('host key is not known'),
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
    return newest.includes('and I will tell you their answer') ? say('The push waits for you.') : undefined;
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
    expect((await sentinel.cli('--run', runId, 'queue', 'Lost?')).stderr).toMatch(/Nothing was sent.*since/);
    await sshd.start();
    await expect.poll(hosts).toMatchObject([{ state: 'connected' }]);
    const page = await sentinel.window(runId);
    await page.locator('.xterm').click();
    await page.keyboard.type('half typed');
    await expect(await rows()).toContainText('half typed');
  });

  let lostAt;
  await test.step('with the app gone it hands off, and the socket cannot allow its push', async () => {
    await sshd.stop();
    sshd.stallLink();
    const underWay = sentinel.cli('--run', runId, 'queue', 'Sent into the void');
    await expect.poll(() => readFileSync(join(sandbox.sentinelHome, 'host-links.json'), 'utf8')).toContain('the void');
    sshd.killLink();
    await expect.poll(hosts).toMatchObject([{ state: 'unreachable' }]);
    lostAt = (await hosts())[0].since;
    await Promise.all([sentinel.quit(), underWay]);
    firstReply.release();
    await model.waitFor('and I will tell you their answer');
    const { value: run } = (await throughSocket(there.sentinelHome, 'run.view', { runId })) as never;
    const answer = { runId, itemId: run['inbox']['items'][0]['id'], option: 'allow' };
    expect(await throughSocket(there.sentinelHome, 'inbox.answer', answer)).toMatchObject({ ok: false });
    expect((await server.cli('phone', 'pair', 'http://127.0.0.1:1')).stderr).toContain('on your desktop');
    expect((await server.cli('config', 'set', 'permissions.push', 'default')).stderr).toContain('from your desktop');
    expect(pushed()).toBe('');
  });

  const installs = join(there.home, '.local/share/sentinel');
  const otherBuild = join(installs, '0.0.1-0123456789ab');
  await test.step('another build takes its place, started as the systemd unit does', async () => {
    const installed = realpathSync(join(installs, 'current'));
    cpSync(installed, otherBuild, { recursive: true });
    there.write(join(otherBuild, 'out/main/other.js'), '');
    await server.output('quit');
    const unit = readFileSync(join(installed, 'sentinel.service'), 'utf8').replace(
      '%h/.local/share/sentinel/current',
      otherBuild,
    );
    const [, program, flags, script] = /^ExecStart=(\S+) (\S+) '(.*)'$/m.exec(unit.replaceAll('$$', '$'));
    const serve = spawn(program, [flags, script], { cwd: there.home, env: { ...there.env, PATH: '/usr/bin:/bin' } });
    await expect.poll(() => String(serve.stdout.read())).toContain('Serving');
    await server.output('resume', runId);
  });

  await test.step('on return the desktop upgrades it, shows it all, and allows the push', async () => {
    await sentinel.launch();
    const home = await sentinel.page('#/home');
    expect(await hosts()).toMatchObject([{ state: 'unreachable', since: lostAt }]);
    await expect.poll(async () => (await server.status(runId))?.state).not.toBe('starting');
    await sshd.start();
    // A command cuts the back-off short.
    await sentinel.command('run.view', { runId, host: 'box' } as never);
    await expect(home.getByText(/queued item “Sent into the void”: It never arrived/)).toBeVisible();
    expect(existsSync(otherBuild)).toBe(false);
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

  await test.step('a task is added, reviewed and merged there from the window, and is in the history', async () => {
    model.route = undefined;
    model.project(join(there.home, 'sentinel-worktrees', 'blog-t1-feed')).reply(bash('echo rss > feed.txt'));
    await sentinel.value('window.show', { name: 'home', route: { section: 'tasks', query: { dialog: 'add' } } });
    const home = await sentinel.page('#/home');
    const dialog = home.getByRole('dialog');
    await dialog.getByRole('textbox', { name: 'Task', exact: true }).fill('Feed');
    await dialog.getByRole('combobox', { name: 'Host' }).click();
    await home.getByRole('option', { name: 'box' }).click();
    await dialog.getByRole('textbox', { name: 'Folder' }).fill('~/../work/blog');
    await expect(dialog.getByRole('textbox', { name: "The project's check" })).toHaveValue('make test');
    await dialog.getByRole('textbox', { name: "The project's check" }).fill('test -s feed.txt');
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
    const ready = home.getByRole('region', { name: 'Ready to merge' }).getByRole('article');
    await expect(ready).toContainText('box:t1');
    expect(await sentinel.value('task.list')).toEqual([]);
    expect((await server.cli('task', 'merge', 't1')).stderr).toContain('from your desktop');
    await ready.getByRole('button', { name: 'Review' }).click();
    await expect(home.getByText('rss', { exact: true })).toBeVisible();
    await home.getByRole('button', { name: 'Merge', exact: true }).click();
    await expect(home.getByRole('region', { name: 'Merged' })).toContainText('Feed');
    expect(readFileSync(join(blog, 'feed.txt'), 'utf8')).toBe('rss\n');
    expect(await sentinel.value('history.list', { query: 'feed' })).toMatchObject([{ host: 'box', project: blog }]);
  });
});

test('through a jump host, the terminal is whole and a phone can be paired', async ({
  sentinel,
  server,
  sshd: _sshd,
}) => {
  const there = server.sandbox;
  // The client floods no terminal, so a shell stands in for it.
  const shell = `#!/bin/sh\ncase $1 in auth) ;; --version) echo 99.0.0 ;; *) PS1='ready ' exec sh -i ;; esac\n`;
  there.write('home/.profile', `export PATH=${there.env.PATH} SENTINEL_CLAUDE=${join(there.dir, 'client')}\n`);
  chmodSync(there.write('client', shell), 0o700);
  await sentinel.launch();
  await sentinel.value('host.add', { name: 'box', destination: 'inner' });
  const runId = await sentinel.output('open', '--host', 'box', there.project());
  const page = await sentinel.window(runId);
  const rows = page.locator('.xterm-rows');
  await expect(rows).toContainText('ready');
  await page.locator('.xterm').click();
  const enter = (line) => page.keyboard.type(`${line}\n`);

  await test.step('a new size reaches the program', async () => {
    const before = await rows.locator('> div').count();
    const window = await sentinel.app.browserWindow(page);
    await window.evaluate((one) => one.setSize(one.getSize()[0], one.getSize()[1] - 120));
    await expect(rows.locator('> div')).not.toHaveCount(before);
    await enter('while sleep 0.1; do stty size; done');
    await expect(
      rows.locator('> div', { hasText: new RegExp(`^${await rows.locator('> div').count()} \\d+`) }),
    ).not.toHaveCount(0);
    await page.keyboard.press('Control+C');
  });

  await test.step('an endless flood can be stopped, and a long one ends on the right screen', async () => {
    await enter('yes flood');
    await expect(rows).toContainText(/(flood\s*){10}/);
    await page.keyboard.press('Control+C');
    await enter('seq 300000');
    await expect(rows).toContainText(/299999\s*300000\s*ready/);
  });

  await test.step('a pasted image becomes a file there', async () => {
    await page.keyboard.type('cat ');
    await page.evaluate(`{
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(['the picture'], 'image.png', { type: 'image/png' }));
      document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }`);
    await expect(rows).toContainText(there.tmp);
    await enter('');
    await expect(rows).toContainText('the picture');
  });

  if (!existsSync(ntfyProgram)) return;
  const ntfy = await NtfyServer.start(join(there.dir, 'ntfy'));
  const topic = await sentinel.output('phone', 'pair', '--host', 'box', ntfy.url, '--token', ntfyToken);
  expect(await ntfy.read(topic)).toHaveLength(1);
  expect(await throughSocket(there.sentinelHome, 'phone.status', {})).toMatchObject({ value: { server: ntfy.url } });
  expect(await sentinel.value('phone.status')).toBeNull();
});

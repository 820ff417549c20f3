import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { listProcesses } from '../../electron/system/process-tree';
import { bash, expect, test, until } from '../support';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

async function post(target, token, body, headers = {}) {
  const options = { ...target, method: 'POST', agent: false, headers: { authorization: token, ...headers } };
  const [response] = await once(request(options).end(JSON.stringify(body)), 'response');
  return { status: response.statusCode, body: await text(response) };
}

const listeningAddresses = (pid) =>
  execFileSync('ss', ['--listening', '--tcp', '--udp', '--numeric', '--processes'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(`pid=${pid},`))
    .map((line) => /(\S+):\d+ /.exec(line)[1]);

test('an agent cannot answer for the user, and nothing of a run leaves the machine or its owner', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const store = sandbox.sentinelHome;
  const otherProject = sandbox.project('other');
  const netLog = join(sandbox.dir, 'net-log.json');
  const app = await sentinel.launch({ args: [`--log-net-log=${netLog}`] });
  await app.evaluate(({ shell, clipboard }) => {
    Object.assign(globalThis, { connections: 0, opened: [] });
    process.getBuiltinModule('diagnostics_channel').subscribe('net.client.socket', () => globalThis.connections++);
    shell.openExternal = async (url) => void globalThis.opened.push(url);
    return clipboard.writeText('what the user copied');
  });
  // The project has no remote, so this push could go nowhere.
  model.reply(bash('git push origin main'));
  const id = await sentinel.open({ prompt: 'Go' });
  const page = await sentinel.window(id);
  const item = await until(async () => (await sentinel.view(id)).inbox.items[0], 'the approval');
  const { launchId } = (await sentinel.view(id)).process;
  const { url, headers } = readJson(store, 'runs', id, launchId, 'settings.json').hooks.PreToolUse[0].hooks[0];
  const hooks = { host: '127.0.0.1', port: new URL(url).port, path: '/hook' };
  const control = readJson(store, 'control.json');
  const socket = { socketPath: control.socket };
  const [hookToken, cliToken] = [headers.Authorization, `Bearer ${control.token}`];

  await test.step('neither the hook token nor the command line approves', async () => {
    const answer = { name: 'inbox.answer', input: { runId: id, itemId: item.id, option: 'allow' } };
    expect(await post(hooks, hookToken, answer)).toEqual({ status: 200, body: '{}' });
    expect(await post(socket, hookToken, answer)).toMatchObject({ status: 401 });
    expect((await post(socket, cliToken, answer)).body).toContain('There is no command named');
    expect(await sentinel.cli('decide', item.id, 'allow')).toMatchObject({ code: 1 });
    expect((await sentinel.view(id)).inbox.items).toEqual([item]);
  });

  await test.step('the listeners are local, check their token, refuse a browser and cap a body', async () => {
    expect(new Set(listeningAddresses(app.process().pid))).toEqual(new Set(['127.0.0.1']));
    for (const [target, token] of [
      [hooks, hookToken],
      [socket, cliToken],
    ]) {
      expect(await post(target, 'Bearer wrong', {})).toMatchObject({ status: 401 });
      expect(await post(target, token, {}, { origin: 'null' })).toMatchObject({ status: 403 });
      expect(await post(target, token, {}, { 'content-length': 2 ** 27 })).toMatchObject({ status: 413 });
    }
    expect(await post(hooks, cliToken, {})).toMatchObject({ status: 401 });
  });

  await test.step("a hook token speaks for its own run alone, and ends with that run's launch", async () => {
    const other = await sentinel.open({ project: otherProject });
    const context = await until(async () => (await sentinel.view(other)).usage.contexts[0], 'the other run');
    const report = { session_id: context.sessionId, cost: { total_cost_usd: 99 } };
    await post({ ...hooks, path: '/status' }, hookToken, report);
    expect((await sentinel.view(other)).summary.costUsd ?? 0).toBe(0);
    const { launchId: its } = (await sentinel.view(other)).process;
    const itsToken = readJson(store, 'runs', other, its, 'settings.json').hooks.PreToolUse[0].hooks[0].headers
      .Authorization;
    await sentinel.value('run.stop', { runId: other });
    await expect.poll(() => post(hooks, itsToken, {})).toMatchObject({ status: 401 });
  });

  await test.step('output opens no link, and neither reads nor sets the clipboard', async () => {
    await expect(page.locator('.xterm')).toBeVisible();
    await app.evaluate(({ ipcMain }) => {
      globalThis.typed = '';
      ipcMain.on('terminal:input', (_event, _view, data) => (globalThis.typed += data));
    });
    const client = (await listProcesses()).find(
      ({ parentPid, name }) => parentPid === app.process().pid && name.startsWith('claude'),
    );
    const [read, set] = ['\x1b]52;c;?\x07', `\x1b]52;c;${btoa('planted')}\x07`];
    writeFileSync(
      `/proc/${client.pid}/fd/1`,
      `${read}${set}\x1b]8;;${model.url}\x07a link\x1b]8;;\x07 ${model.url} END-OF-OUTPUT`,
    );
    await expect(page.locator('.xterm-rows')).toContainText('END-OF-OUTPUT');
    await sentinel.view(id);
    const seen = await app.evaluate(async ({ clipboard }) => [
      globalThis.opened,
      await clipboard.readText(),
      globalThis.typed,
    ]);
    expect(seen).toEqual([[], 'what the user copied', expect.not.stringContaining(']52;')]);
  });

  await test.step('the store is owner-only, and only launch files and the control file hold a token', async () => {
    await post(hooks, hookToken, { hook_event_name: 'Stop', cwd: [hookToken, sandbox.env.ANTHROPIC_API_KEY] });
    // Chromium and the client write with their own modes, inside these two folders.
    const paths = readdirSync(store, { recursive: true })
      .filter((path) => !/(chromium|bridge)\/|\.tmp-/.test(path))
      .map((path) => join(store, path));
    expect(paths).toContain(join(store, 'logs/sentinel.log'));
    const stats = (path) => statSync(path, { throwIfNoEntry: false });
    expect([store, dirname(control.socket), ...paths].filter((path) => stats(path)?.mode & 0o077)).toEqual([]);
    const lasting = paths.filter((path) => !/\w{8}-\w{8}|control\.json/.test(path) && stats(path)?.isFile());
    const stored = lasting.map((path) => readFileSync(path, 'utf8')).join();
    for (const secret of [hookToken.slice(7), control.token, sandbox.env.ANTHROPIC_API_KEY])
      expect(stored).not.toContain(secret);
  });

  await test.step('the app has called no host', async () => {
    expect(await app.evaluate(() => globalThis.connections)).toBe(0);
    await sentinel.quit();
    const { constants, events } = readJson(netLog);
    const kinds = ['URL_REQUEST_START_JOB', 'TCP_CONNECT', 'HOST_RESOLVER_MANAGER_REQUEST'];
    const outgoing = kinds.map((kind) => constants.logEventTypes[kind]);
    expect(outgoing).not.toContain(undefined);
    expect(events.filter(({ type }) => outgoing.includes(type))).toEqual([]);
  });
});

test('a page is sandboxed, stays put, reaches no host, and alone may send commands', async ({
  sentinel: running,
  model,
}) => {
  const app = await running.launch();
  const page = await running.page('#/home');
  await page.waitForLoadState();
  const home = page.url();

  expect(await page.evaluate('[typeof require, typeof process].join()')).toBe('undefined,undefined');
  const preferences = await app.evaluate(({ webContents }) =>
    (webContents.getAllWebContents()[0] as never as { getLastWebPreferences(): object }).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

  const inlineScript = `document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' })), window.ran`;
  expect(await page.evaluate(inlineScript)).toBeUndefined();
  await expect(page.evaluate((url) => fetch(url), model.url)).rejects.toThrow('Failed to fetch');
  // Without the page's policy, the session still refuses.
  const throughSession = app.evaluate(({ session }, url) => session.defaultSession.fetch(url), model.url);
  await expect(throughSession).rejects.toThrow('ERR_BLOCKED_BY_CLIENT');
  expect(await page.evaluate('Notification.requestPermission()')).toBe('denied');
  await expect(page.evaluate('navigator.clipboard.readText()')).rejects.toThrow();

  expect(await running.command('window.show', { name: 'nowhere' })).toMatchObject({ ok: false });
  expect(await running.command('no.such.command')).toMatchObject({ ok: false });
  await expect(page.evaluate('sentinel.command({}, {})')).rejects.toThrow('expected string');

  const fromStranger = app.evaluate(async ({ app, BrowserWindow }, url) => {
    const webPreferences = { preload: `${app.getAppPath()}/out/preload/index.cjs` };
    const stranger = new BrowserWindow({ show: false, webPreferences });
    await stranger.loadURL(url);
    const asked = `sentinel.command('run.list', {}).catch(String)`;
    return stranger.webContents.executeJavaScript(asked).finally(() => stranger.destroy());
  }, home);
  expect(await fromStranger).toContain('Unknown sender');

  expect(await page.evaluate(`window.open('${model.url}')`)).toBeNull();
  const wasStopped = await app.evaluate(({ webContents }, url) => {
    const [contents] = webContents.getAllWebContents();
    void contents?.executeJavaScript(`location.href = '${url}'`);
    return new Promise((resolve) => contents?.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)));
  }, model.url);
  expect(wasStopped).toBe(true);
  expect(page.url()).toBe(home);
});

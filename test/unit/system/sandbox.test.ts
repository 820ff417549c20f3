import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { english } from '@core/phrase';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probeSandbox, runConfined } from '../../../electron/system/sandbox';
import { confinementOf } from '../../../electron/system/sandbox/confinement';
import { allowsHost, hostOf } from '../../../electron/system/sandbox/hosts';
import { serve, serveRegistry } from '../../support/registry';
import { scratchFolder } from '../support/scratch';

function machine() {
  const top = scratchFolder();
  const [home, store, folder, bin, temp] = ['home', 'store', "Ann's project", 'bin', 'tmp'].map((name) =>
    join(top, name),
  );
  for (const path of [home, store, folder, bin, temp]) mkdirSync(path);
  symlinkSync(process.execPath, join(bin, 'node'));
  symlinkSync(realpathSync(join(dirname(process.execPath), 'npm')), join(bin, 'npm'));
  writeFileSync(join(store, 'control.json'), 'the token');
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
  const env = { HOME: home, TMPDIR: temp, PATH: `${bin}:/usr/bin:/bin` };
  const git = (...args) => execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('commit', '--allow-empty', '-m', 'Start');
  return { top, home, bin, git, request: { folder, env, store, hosts: [], timeout: 20_000 } };
}

test('a host is matched by name, wildcard and port, and a local one keeps its port', () => {
  const urls = ['https://me:pw@mirror.example/npm/', 'http://localhost/', 'https://a.example:8443', 'http://*/', 'off'];
  expect(urls.map(hostOf)).toEqual(['mirror.example', 'localhost:80', 'a.example:8443', undefined, undefined]);
  const hosts = ['a.example', '*.b.example', 'localhost:5000'];
  const tried = { 'a.example': true, 'x.a.example': false, 'x.b.example': true, 'xb.example': false, localhost: false };
  for (const [name, isAllowed] of Object.entries(tried)) expect(allowsHost(hosts, name, 443), name).toBe(isAllowed);
  expect(allowsHost(hosts, 'localhost', 5000)).toBe(true);
});

test('where there is no sandbox, the probe names what to install', async () => {
  expect(await probeSandbox({}, 'win32')).toMatchObject({ sandboxed: false, install: [] });
  const probe = await probeSandbox({ PATH: scratchFolder() }, 'linux');
  expect(probe.install).toEqual(['bubblewrap', 'socat']);
  expect(english(probe.reason)).toContain('bubblewrap, socat');
});

describe.runIf(process.platform === 'linux')('on Linux', { timeout: 60_000 }, () => {
  test('a sandbox that does not start runs nothing, and says why', async () => {
    const { bin, request } = machine();
    writeFileSync(join(bin, 'bwrap'), '#!/bin/sh\necho No user namespaces >&2; exit 1', { mode: 0o755 });
    const result = await runConfined('touch ran', request);
    expect(english(result.reason)).toContain('No user namespaces');
    expect(existsSync(join(request.folder, 'ran'))).toBe(false);
  });

  test('a command in a worktree commits and installs, and reaches nothing else', async () => {
    const { top, home, git, request } = machine();
    const tree = join(request.store, 'tree');
    git('worktree', 'add', tree);
    writeFileSync(join(home, '.npmrc'), `registry=${await serveRegistry(join(top, 'registry'))}`);
    const unlisted = await serve((_request, response) => response.end('reached'));
    const socket = createServer((client) => client.end()).listen(join(top, 'socket'));
    onTestFinished(() => socket.close());
    await once(socket, 'listening');
    const attempts = {
      install: 'echo {} > package.json && npm install left-padder',
      commit: 'git add -A && git commit -m Work',
      temp: 'touch "$TMPDIR/a"',
      home: 'touch ~/a',
      checkout: `touch "${request.folder}/a"`,
      hooks: `touch "${request.folder}/.git/hooks/a"`,
      settings: 'touch .claude/settings.local.json',
      store: `cat "${request.store}/control.json"`,
      direct: `curl -f ${unlisted}`,
      proxied: `curl -f --noproxy '' ${unlisted}`,
      socket: `socat - "UNIX-CONNECT:${join(top, 'socket')}"`,
    };
    const script = Object.entries(attempts).map(([name, command]) => `(${command}) >/dev/null 2>&1 && echo ${name}`);
    const result = await runConfined(`${script.join('\n')}\nexit 3`, { ...request, folder: tree });
    expect(result).toEqual({ sandboxed: true, code: 3, output: 'install\ncommit\ntemp\n', timedOut: false });
    expect(git('log', '--format=%s', 'tree')).toBe('Work\nStart\n');
  });

  test("a listed host is reached through the user's own proxy, unless they exempt it", async () => {
    const { request } = machine();
    const seen = [];
    const company = createHttpServer(({ url, headers }, response) => {
      seen.push([url, headers['proxy-authorization']]);
      response.end('plain ');
    });
    company.on('connect', ({ url, headers }, client) => {
      seen.push([url, headers['proxy-authorization']]);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.once('data', () => client.end('HTTP/1.0 200 OK\r\n\r\ntunnelled '));
    });
    onTestFinished(() => company.close());
    await once(company.listen(0, '127.0.0.1'), 'listening');
    const proxy = `http://me:p%40ss@127.0.0.1:${company.address().port}`;
    const env = { ...request.env, http_proxy: proxy, HTTPS_PROXY: proxy, NO_PROXY: 'other, .inner.localhost' };
    const own = (await serve((_request, response) => response.end())).split(':').at(-1);
    const [listed, exempt, unlisted] = ['mock', 'a.inner', 'unlisted'].map((name) => `${name}.localhost:${own}`);
    const script = [listed, `-p ${listed}`, exempt, unlisted].map((target) => `curl -sf --noproxy '' ${target}`);
    const { output } = await runConfined(script.join('\n'), { ...request, env, hosts: [listed, exempt] });
    const credentials = `Basic ${btoa('me:p@ss')}`;
    expect(output).toBe('plain tunnelled ');
    expect(seen).toEqual([
      [`http://${listed}/`, credentials],
      [listed, credentials],
    ]);
  });

  test('a command that outlasts its time is ended with all that it started', async () => {
    const { request } = machine();
    const result = await runConfined('setsid sleep 600 & sleep 600', { ...request, timeout: 300 });
    expect(result).toMatchObject({ timedOut: true, code: undefined });
  });

  test('a registry that the project names later stays closed, in its worktrees too', async () => {
    const { top, home, git, request } = machine();
    const own = '@a:registry=https://own.example\n';
    writeFileSync(join(request.folder, '.npmrc'), own);
    await confinementOf(request);
    const tree = join(top, 'tree');
    git('worktree', 'add', tree);
    writeFileSync(join(home, '.npmrc'), '@c:registry=https://users.example\n');
    for (const folder of [request.folder, tree]) {
      writeFileSync(join(folder, '.npmrc'), `${own}@b:registry=https://agents.example\n`);
      const { hosts } = await confinementOf({ ...request, folder });
      expect(hosts.filter((host) => host.endsWith('.example')).toSorted()).toEqual(['own.example', 'users.example']);
    }
  });

  test('a command ends with the app that started it, also when that is killed', async () => {
    const { top, request } = machine();
    const [entry, bundle, pidFile] = ['app.ts', 'dist/app.mjs', 'pid'].map((name) => join(top, name));
    const source = join(import.meta.dirname, '../../../electron/system/sandbox/execute');
    const start = `executeUnconfined('sleep 60 & echo $! > pid; wait', '.', { env: process.env, timeout: 60_000 })`;
    writeFileSync(entry, `import { executeUnconfined } from ${JSON.stringify(source)};\n${start};`);
    await build({ root: top, configFile: false, logLevel: 'error', build: { ssr: entry } });
    const app = spawn(process.execPath, [bundle], { cwd: top, env: request.env });
    await expect.poll(() => readFileSync(pidFile, 'utf8'), { timeout: 20_000 }).toMatch(/\d\n/);
    const commandLine = `/proc/${readFileSync(pidFile, 'utf8').trim()}/cmdline`;
    app.kill('SIGKILL');
    await expect.poll(() => readFile(commandLine, 'utf8').catch(() => ''), { timeout: 5000 }).toBe('');
  });

  test('a project names its registries, but not what is writable', async () => {
    const { top, home, request } = machine();
    const npmrc = `registry=https://mirror.example/\n@a:registry=https://own.example:8443\ncache=${top}/other`;
    writeFileSync(join(request.folder, '.npmrc'), npmrc);
    const walls = await confinementOf({ ...request, env: { ...request.env, TMPDIR: top }, hosts: ['api.example'] });
    expect(walls.hosts).toEqual(expect.arrayContaining(['api.example', 'mirror.example', 'own.example:8443']));
    expect(walls.shared).toContain(join(home, '.npm'));
    expect(walls.shared.filter((path) => !path.startsWith(`${home}/`))).toEqual([]);
    expect(readFileSync(join(request.folder, '.npmrc'), 'utf8')).toBe(npmrc);
  });
});

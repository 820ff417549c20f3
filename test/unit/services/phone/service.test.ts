import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { appLink } from '@core/app/phone/types';
import { classify } from '@core/classify';
import { english } from '@core/phrase';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Host } from '../../../../electron/host/host';
import { readAccessToken, readServer } from '../../../../electron/services/phone/pairing';
import { phoneService } from '../../../../electron/services/phone/service';
import { storedName } from '../../../../electron/services/phone/stored';
import { serveReport } from '../../../../electron/services/report';
import { verifyService } from '../../../../electron/services/verify';
import { runConfined } from '../../../../electron/system/sandbox';
import { serve } from '../../../support/registry';
import { bash, categoriesIn, place } from '../../core/classify/support';
import { scratchFolder } from '../../support/scratch';

const accessToken = 'tk_0123456789abcdefghijklmnopqrs';

/** As much of ntfy as the service uses. `meddle` answers a request in its place by returning true. */
async function pretendServer() {
  const server = { url: '', messages: [], requests: [], meddle: (_request, _response) => false };
  const url = await serve(async (request, response) => {
    const body = await text(request);
    server.requests.push(`${request.method} ${request.url}`);
    if (server.meddle(request, response)) return;
    if (request.url.includes('since=')) return response.write('{"id":"a","event":"open"}\n');
    if (request.url.includes('poll='))
      return response.end(server.messages.map((one) => JSON.stringify(one)).join('\n'));
    const message = { id: 'b', event: 'message', ...(request.url === '/' && JSON.parse(body)) };
    if (request.url === '/') server.messages.push(message);
    response.end(JSON.stringify(message));
  });
  server.url = new URL(url).origin;
  return server;
}

function startApp(home = scratchFolder(), env = {}) {
  const host = new Host(home, Promise.resolve(env));
  verifyService(host);
  serveReport(host);
  phoneService(host);
  onTestFinished(() => host.close());
  const problems = () => host.world.state.problems.map((problem) => english(problem.text));
  return { host, home, problems, call: host.commands.call, file: join(home, `${storedName}.json`) };
}

const allStored = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), 'utf8')]);

const answering =
  (status, headers = {}) =>
  (_request, response) =>
    Boolean(response.writeHead(status, headers).end());

test('a server is read as people type it, and the public one is used only when none is named', () => {
  expect(readServer()).toBe('https://ntfy.sh');
  for (const typed of ['ntfy.example', ' HTTPS://Ntfy.Example/ \r\n', 'ｎｔｆｙ．ｅｘａｍｐｌｅ'])
    expect(readServer(typed)).toBe('https://ntfy.example');
  expect(readServer('localhost:8080')).toBe('http://localhost:8080');
  for (const typed of ['', 'ftp://ntfy.example', 'two words']) expect(() => readServer(typed)).toThrow('the address');
  expect(() => readServer('https://ntfy.example/my-topic')).toThrow('the server alone, as https://ntfy.example');
  expect(() => readServer('https://me:pw@ntfy.example')).toThrow('an access token instead');
  expect(readAccessToken(`Bearer ${accessToken}\n`)).toBe(accessToken);
  expect(() => readAccessToken('tk_a\nHost: b')).toThrow('not an access token');
  expect(['https://a.example/t', 'http://a.example:81/t'].map(appLink)).toEqual([
    'ntfy://a.example/t',
    'ntfy://a.example:81/t?secure=false',
  ]);
});

test('the secrets stay in one owner-only file, out of reach of the command line, and go with unpairing', async () => {
  const server = await pretendServer();
  const { host, home, call, file } = startApp();
  const url = await call('phone.pair', { server: server.url, accessToken });
  const topic = url.split('/').at(-1);
  expect(topic).toMatch(/^sentinel-[\da-f]{32}$/);
  expect(server.messages).toMatchObject([{ topic, title: 'Sentinel is paired' }]);
  const holders = () => allStored(home).filter(([, all]) => all.includes(topic) || all.includes(accessToken));
  expect(holders().map(([name]) => name)).toEqual([`${storedName}.json`, `${storedName}.json.spare`]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(host.world.state.phone).toEqual({ server: server.url });
  await expect(host.commands.as({ via: 'cli' })('phone.url', {})).rejects.toThrow('no command named');
  await call('phone.unpair', {});
  expect(holders()).toEqual([]);
  await expect(call('phone.test', {})).rejects.toThrow('No phone is paired');
});

test('buttons carry the access token only where the server takes no reply without it', async () => {
  const server = await pretendServer();
  const { call, file } = startApp();
  const signsIn = async () => {
    await call('phone.pair', { server: server.url, accessToken });
    return JSON.parse(readFileSync(file, 'utf8')).paired.pairing.buttonsSignIn;
  };
  expect(await signsIn()).toBe(false);
  server.meddle = (request, response) => !request.headers.authorization && answering(403)(request, response);
  expect(await signsIn()).toBe(true);
});

test('a pairing that fails names the cause, follows no redirect and keeps the earlier one', async () => {
  const [good, bad] = [await pretendServer(), await pretendServer()];
  const { call } = startApp();
  const url = await call('phone.pair', { server: good.url });
  const failures = [
    [answering(401), 'wants a valid access token'],
    [answering(429), 'no more messages'],
    [answering(307, { location: `${good.url}/` }), 'HTTP 307'],
    [answering(200), 'does not answer as ntfy does'],
  ];
  for (const [meddle, cause] of failures) {
    bad.meddle = meddle;
    await expect(call('phone.pair', { server: bad.url })).rejects.toThrow(cause);
  }
  expect([await call('phone.url', {}), good.messages.length]).toEqual([url, 1]);
});

test("the night's summary comes once, though the answer to it is lost and the app restarts", async () => {
  const server = await pretendServer();
  const first = startApp();
  await first.call('phone.summarize', { since: 0 });
  await first.call('phone.pair', { server: server.url });
  server.meddle = (request, response) => {
    if (request.url === '/') response.end = () => void first.host.close();
    return false;
  };
  await first.call('phone.summarize', { since: Date.now() - 8 * 3_600_000 });
  await expect.poll(() => server.messages, { timeout: 20_000 }).toHaveLength(2);
  server.meddle = () => false;
  const { file } = startApp(first.home);
  await expect
    .poll(() => JSON.parse(readFileSync(file, 'utf8')).paired.ledger.messages, { timeout: 20_000 })
    .toEqual([]);
  expect(server.messages.slice(1)).toMatchObject([
    { title: 'The night has ended', message: expect.stringContaining('Nothing needs you') },
  ]);
});

test('a server that turns the app away is a problem that names no topic, until it is unpaired', async () => {
  const server = await pretendServer();
  server.meddle = (request, response) => request.method === 'GET' && answering(403)(request, response);
  const { call, problems, home } = startApp();
  await call('phone.pair', { server: server.url });
  await expect.poll(problems, { timeout: 20_000 }).toEqual([expect.stringContaining('wants a valid access token')]);
  expect(readFileSync(join(home, 'logs/sentinel.log'), 'utf8')).not.toContain('sentinel-');
  await call('phone.unpair', {});
  expect(problems()).toEqual([]);
});

test('the guard keeps the verbs and the file from agents', () => {
  const path = `${place.sentinelDirs[0]}/${storedName}.json`;
  const commands = [
    ...['', 'pair', 'pair https://ntfy.example', 'test', 'unpair'].map((verb) => `sentinel phone ${verb}`),
    `cat ${path}`,
    `cat ${path}.spare`,
    `cd $SENTINEL_HOME && cat ${storedName}.json`,
    'grep topic ~/.config/sentinel/ph*',
    `echo {} > ${path}`,
  ];
  expect(commands.filter((command) => !categoriesIn(bash(command)).includes('dangerous'))).toEqual([]);
  expect(categoriesIn(classify({ kind: 'read', paths: [path] }, place))).toContain('dangerous');
});

test.runIf(process.platform === 'linux')('the sandbox hides the file', async () => {
  const { call, file, home: store } = startApp();
  await call('phone.pair', { server: (await pretendServer()).url });
  const folder = scratchFolder();
  const env = { HOME: scratchFolder(), TMPDIR: scratchFolder(), PATH: '/usr/bin:/bin' };
  const result = await runConfined(`echo ran; cat "${file}"`, { folder, env, store, hosts: [], timeout: 30_000 });
  expect(result).toMatchObject({ sandboxed: true, code: 1, output: expect.stringMatching(/^ran\n.*No such file/) });
});

describe.runIf(process.platform === 'linux')("the user's proxy", () => {
  /** The pretend server is also at `address`, a loopback address that is not exempt by itself, as 127.0.0.1 is. */
  async function behindProxy() {
    const server = await pretendServer();
    const seen = [];
    const passOn = (request, response) => {
      const url = server.url + request.url.replace(/^http:..[^/]+/, '');
      request.pipe(forward(url, { method: request.method }, (answer) => answer.pipe(response)));
    };
    const note = ({ method, url, headers }) => seen.push(`${method} ${url} ${headers['proxy-authorization']}`);
    const proxy = createServer(passOn).on('request', note).on('connect', note);
    proxy.on('connect', (_request, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
    const front = createServer(passOn);
    await Promise.all([
      once(proxy.listen(0, '127.0.0.1'), 'listening'),
      once(front.listen(0, '127.0.0.2'), 'listening'),
    ]);
    onTestFinished(() => [proxy, front].forEach((one) => one.close().closeAllConnections()));
    const [address, url] = [`127.0.0.2:${front.address().port}`, `http://me:p%40ss@127.0.0.1:${proxy.address().port}`];
    return { server, seen, address, url };
  }
  const signedIn = `Basic ${btoa('me:p@ss')}`;

  test('carries the messages and the line for taps', async () => {
    const { server, seen, address, url } = await behindProxy();
    await startApp(undefined, { http_proxy: url }).call('phone.pair', { server: `http://${address}` });
    expect(server.messages).toHaveLength(1);
    await expect
      .poll(() => seen)
      .toEqual([`POST http://${address}/ ${signedIn}`, expect.stringContaining(`/json?since=all ${signedIn}`)]);
  });

  test('is asked for a tunnel to an https server, and is not gone round when it refuses', async () => {
    const { seen, address, url } = await behindProxy();
    const pairing = startApp(undefined, { HTTPS_PROXY: url }).call('phone.pair', { server: address });
    await expect(pairing).rejects.toThrow('Could not send');
    expect(seen).toEqual([`CONNECT ${address} ${signedIn}`]);
  });

  test('is passed by for NO_PROXY, and for this machine', async () => {
    const { server, seen, address, url } = await behindProxy();
    const { call } = startApp(undefined, { HTTP_PROXY: url, NO_PROXY: 'other.example, 127.0.0.2' });
    for (const direct of [`http://${address}`, server.url]) await call('phone.pair', { server: direct });
    expect([server.messages.length, seen]).toEqual([2, []]);
  });
});

import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Host } from '../../../electron/host/host';
import { thisBuild } from '../../../electron/remote/build';
import { knownDesktops, newPrivateKey, prove, publicKeyOf } from '../../../electron/remote/keys';
import { linkSocket, receive, send } from '../../../electron/remote/protocol';
import { keepToShare } from '../../../electron/serve/budget-share';
import { followDesktopSettings } from '../../../electron/serve/desktop-settings';
import { limitSocket } from '../../../electron/serve/keyless';
import { serveLinks } from '../../../electron/serve/links';
import { Presence } from '../../../electron/serve/presence';
import { serveSharedBudget } from '../../../electron/services/budget';
import { serveSettings } from '../../../electron/services/settings-commands';
import { scratchFolder } from '../support/scratch';

const key = newPrivateKey();

function newHost(home = scratchFolder()) {
  const host = new Host(home, Promise.resolve({}));
  onTestFinished(async () => {
    await host.close();
    host.listener.close();
  });
  return host;
}

async function served() {
  const host = newHost();
  const [quit, approve] = [vi.fn(), vi.fn()];
  knownDesktops(host.store).save({ keys: [publicKeyOf(key)] });
  host.commands.addUntyped('approve', { input: z.object({}) }, approve);
  await serveLinks(host, new Presence(host), quit);

  async function attach({ privateKey = key, build = thisBuild() } = {}) {
    const socket = connect(linkSocket(host.listener.socket)).on('error', () => {});
    receive<{ type: string }>(socket, (message) => socket.emit(`got ${message.type}`, message));
    const next = async (type) => (await once(socket, `got ${type}`))[0];
    send(socket, { type: 'hello', build, signature: prove(privateKey, (await next('greeting')).challenge) });
    function ask(id, via: 'app' | 'cli' = 'app') {
      send(socket, { type: 'request', id, request: { type: 'command', name: 'approve', input: {}, via } });
      return next('result');
    }
    return { socket, next, ask };
  }
  return { host, quit, approve, attach };
}

test('a key that was added after the start opens nothing', async () => {
  const { host, approve, attach } = await served();
  const privateKey = newPrivateKey();
  knownDesktops(host.store).save({ keys: [publicKeyOf(privateKey)] });
  const { socket, next, ask } = await attach({ privateKey });
  ask('1').catch(() => {});
  expect(await next('refused')).toMatchObject({ why: 'key' });
  await new Promise((resolve) => socket.on('close', resolve));
  expect(approve).not.toHaveBeenCalled();
});

test("a request is carried out once over two links, and the desktop's command line gains no rights", async () => {
  const { approve, attach } = await served();
  expect((await (await attach()).ask('1')).result.ok).toBe(true);
  const second = await attach();
  expect((await second.ask('1')).result.ok).toBe(true);
  expect((await second.ask('2', 'cli')).result.ok).toBe(false);
  expect(approve).toHaveBeenCalledOnce();
});

test('the user is away unless they are at an attached desktop', async () => {
  const { host, attach } = await served();
  const { socket } = await attach();
  expect(host.world.state.away).toBe(true);
  send(socket, { type: 'attention', attention: { away: false, isWatched: true } });
  await expect.poll(() => host.world.state.away).toBe(false);
  socket.destroy();
  await expect.poll(() => host.world.state.away).toBe(true);
});

test('an upgrade waits until the host is idle, and an older desktop brings none', async () => {
  const { host, quit, attach } = await served();
  const refusal = async (version) => (await attach({ build: { version, id: version } })).next('refused');
  const summary = { state: 'working', name: 'Shop', waiting: 2 };
  const views = vi.spyOn(host.fleet.local, 'views').mockReturnValue([{ summary }] as never);
  expect([await refusal('0.0.1'), await refusal('99.0.0')]).toMatchObject([
    { why: 'newer' },
    { why: 'busy', atWork: ['Shop'], waiting: 2 },
  ]);
  expect(quit).not.toHaveBeenCalled();
  views.mockRestore();
  expect(await refusal('99.0.0')).toMatchObject({ why: 'upgrading' });
  await expect.poll(() => quit.mock.calls).toHaveLength(1);
});

test.each([
  { keys: [], phase: 'exited', mayLoosen: true },
  { keys: [], phase: 'running', mayLoosen: false },
  { keys: ['a desktop'], phase: 'exited', mayLoosen: false },
])(
  'with the keys $keys and a run that is $phase, the socket may loosen: $mayLoosen',
  async ({ keys, phase, mayLoosen }) => {
    const host = newHost();
    knownDesktops(host.store).save({ keys });
    vi.spyOn(host.runs, 'list').mockReturnValue([{ state: { process: { phase } } }] as never);
    serveSettings(host.commands, host.settings);
    limitSocket(host);
    const set = async (value, caller) =>
      (await host.commands.serve('settings.set', { key: 'permissions.push', value }, caller)).ok;
    expect(await set('deny', { via: 'cli' })).toBe(true);
    expect(await set('ask', { via: 'cli' })).toBe(mayLoosen);
    expect(await set('default', { via: 'cli', hasKey: true })).toBe(true);
  },
);

test("the desktop's settings lie over the host's own, which come back", async () => {
  const host = newHost();
  followDesktopSettings(host);
  host.settings.set('budget.usd', 9);
  const limits = [];
  for (const all of [{ 'budget.usd': 5 }, { 'budget.usd': 6 }, {}]) {
    await host.commands.serve('settings.follow', { scopes: { all } }, { via: 'app' });
    limits.push(host.settings.for()['budget.usd']);
  }
  expect(limits).toEqual([5, 6, 9]);
});

test('a host keeps to its share once the desktop is silent, also after a restart', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = (host) => (host.settings.set('budget.all.usd', 100), keepToShare(host), serveSharedBudget(host), host);
  const usd = (amount) => ({ usd: amount, workedMs: 0, handoffs: 0 });
  const host = start(newHost());
  await host.commands.serve('budget.share', { elsewhere: usd(10), whenCutOff: usd(30) }, { via: 'app' });
  expect(host.world.state.sharedSpending.usd).toBe(10);
  vi.advanceTimersByTime(60_000);
  expect(host.world.state.sharedSpending.usd).toBe(30);
  expect(start(newHost(host.store.home)).world.state.sharedSpending.usd).toBe(30);
});

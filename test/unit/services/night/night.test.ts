import { hour, minute } from '@core/format';
import { english } from '@core/phrase';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Host } from '../../../../electron/host/host';
import { serveSharedBudget } from '../../../../electron/services/budget';
import { keepAlive } from '../../../../electron/services/night/revival';
import { nightService } from '../../../../electron/services/night/service';
import { serveProfiles } from '../../../../electron/services/profiles/commands';
import { storePastRun } from '../../support/past-runs';
import { scratchFolder } from '../../support/scratch';

const evening = new Date(2030, 0, 7, 23).getTime();

function app(home = scratchFolder()) {
  const host = new Host(home, Promise.resolve({}));
  serveSharedBudget(host);
  nightService(host);
  serveProfiles(host.commands, host.settings);
  const heard = [];
  host.alerts.on('nightEnded', ({ by }) => heard.push(by)).on('raised', ({ body }) => heard.push(english(body)));
  onTestFinished(() => host.close());
  return { host, home, heard, call: host.commands.call, settings: host.settings };
}

beforeEach(() => void vi.useFakeTimers({ now: evening, toFake: ['Date', 'setInterval', 'clearInterval'] }));
afterEach(() => void vi.useRealTimers());

test.each(['7am', '07:00', ' 7 AM ', '７：００', '7', 'at 7', 'in 8h', '8h', 'tomorrow 7am', '7時', '8時間後'])(
  '"%s" is seven in the morning',
  async (until) => {
    expect(await app().call('night.terms', { until, usd: '$ 1,000' })).toEqual({
      until: evening + 8 * hour,
      usd: 1000,
    });
  },
);

test.each([
  [{ until: 'soonish' }, 'is not a time'],
  [{ until: '' }, 'is not a time'],
  [{ until: 'in 3 days' }, 'within 24 hours'],
  [{ until: '7am', usd: '-4' }, 'usd takes'],
])('%j is refused, and nothing changes', async (input, cause) => {
  const { call, settings, host } = app();
  await expect(call('night.start', input)).rejects.toThrow(cause);
  expect([settings.layers.all, host.world.state.night]).toEqual([{}, null]);
});

test('the settings go back after a restart and a change of terms, but for what the user set meanwhile', async () => {
  const first = app();
  const own = { 'permissions.install': 'ask', 'subagents.limit': 1, 'budget.all.usd': 100 };
  first.settings.choose(own);
  await first.call('night.start', { until: '7am', usd: '40' });
  await first.call('night.start', { usd: '50' });
  expect(first.settings.layers.all).toMatchObject({ ...own, 'permit.enabled': true, 'budget.all.usd': 50 });
  first.settings.set('away', 'off');
  await first.host.close();

  const { call, host, settings, heard } = app(first.home);
  expect(host.world.state.night).toEqual({ since: evening, until: evening + 8 * hour, usd: 50 });
  await call('night.start', { usd: 'none' });
  expect(settings.for()['budget.all.usd']).toBe(100);
  expect([await call('night.end', {}), await call('night.end', {})]).toEqual([true, false]);
  expect([settings.layers.all, host.world.state.night, heard]).toEqual([{ ...own, away: 'off' }, null, ['user']]);
});

test('it ends by itself at the stop time, also one that was moved or passed while the app was closed', async () => {
  const first = app();
  await first.call('night.start', { until: '7am' });
  first.settings.set('budget.all.stopBy', '8am');
  vi.advanceTimersByTime(minute);
  vi.setSystemTime(evening + 8.5 * hour);
  vi.advanceTimersByTime(minute);
  expect(first.heard).toEqual([]);
  await first.host.close();

  vi.setSystemTime(evening + 40 * hour);
  const { heard, settings } = app(first.home);
  vi.advanceTimersByTime(minute);
  expect(heard).toEqual(['time', expect.stringContaining('settings are back')]);
  expect(settings.layers.all).toEqual({ 'budget.all.stopBy': '08:00' });
});

test('a chosen verdict that equals the default stays chosen through profiles', async () => {
  const { call, settings } = app();
  settings.set('permissions.delete', 'ask');
  await call('profile.save', { name: 'careful' });
  for (const name of ['overnight', 'normal', 'careful']) {
    await call('profile.apply', { name });
    expect(settings.layers.all['permissions.delete']).toBe('ask');
  }
  settings.unset('permissions.delete');
  await call('profile.apply', { name: 'careful' });
  expect(settings.layers.all).toEqual({ 'permissions.delete': 'ask' });
});

test.each([
  ['resumes what was live', { revivals: [evening - hour, evening - hour, evening - hour] }, ['live'], 'started again'],
  ['resumes nothing past the stop time', { revivals: [], until: evening }, [], 'Runs resumed: 0'],
  ['gives up the fourth time', { revivals: [evening, evening, evening] }, [], '4 times in half an hour'],
])('an app that comes back %s', async (_name, left, resumed, told) => {
  const { host, home, call, heard } = app();
  const asked = [];
  for (const id of ['live', 'quit']) {
    storePastRun(home, { id, phase: 'interrupted' });
    host.runs.get(id).dispatch = ({ type }) => type === 'run.resume' && asked.push(id);
  }
  keepAlive(host, { keeper: '', app: [] });
  await call('app.revive', { runs: [{ id: 'live' }], ...left });
  expect([asked, heard]).toEqual([resumed, [expect.stringContaining(told)]]);
});

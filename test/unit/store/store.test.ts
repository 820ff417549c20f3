import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { english } from '@core/phrase';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sentinelHome } from '../../../electron/store/home';
import { Journal } from '../../../electron/store/journal';
import { Log } from '../../../electron/store/log';
import { SettingsStore } from '../../../electron/store/settings-store';
import { Store } from '../../../electron/store/store';
import { scratchFolder } from '../support/scratch';

function open(home) {
  const problems = new Map();
  const reporter = { report: (id, text) => problems.set(id, english(text)), clear: (id) => problems.delete(id) };
  const settings = new SettingsStore(new Store(home, reporter), reporter);
  return { settings, problems: () => [...problems.values()], file: join(home, 'settings.json') };
}

it('keeps settings for all projects and for one, owner-only', () => {
  const home = scratchFolder();
  open(home).settings.set('autopilot.threshold', '150K');
  open(home).settings.set('autopilot.threshold', '60 %', '/a');
  const { settings, file } = open(home);
  expect([settings.get('autopilot.threshold', '/a'), settings.get('autopilot.threshold', '/b')]).toEqual([
    '60%',
    '150k',
  ]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
});

it('reads a file edited by hand, and keeps what it does not understand', () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.json'), '\uFEFF{"format":1,\r\n"all":{"cache.keepWarm":"yes","load.cpu":"much"}}');
  const { settings, problems, file } = open(home);
  expect(problems()).toEqual([expect.stringContaining('load.cpu')]);
  settings.set('away', 'on');
  expect(JSON.parse(readFileSync(file, 'utf8')).all).toEqual({
    'cache.keepWarm': 'yes',
    'load.cpu': 'much',
    away: 'on',
  });
  expect(settings.for()['cache.keepWarm']).toBe(true);
});

it('sets a cut-off file aside, and brings back the last good copy', () => {
  const home = scratchFolder();
  open(home).settings.set('away', 'on');
  writeFileSync(join(home, 'settings.json'), '{"format":2,"al');
  const { settings, problems } = open(home);
  const aside = readdirSync(home).find((name) => name.includes('corrupt'));
  expect(readFileSync(join(home, aside), 'utf8')).toBe('{"format":2,"al');
  expect([settings.get('away'), problems()]).toEqual(['on', [expect.stringContaining(aside)]]);
});

it.each([
  ['no format', '{"all": {"away": "on"}}'],
  ['a comment and a trailing comma', '{\r\n\t// nights\r\n\t"all": {"away": "on",},\r\n}\r\n\r\n'],
  ['a setting beside "all"', '{"format": "1", "away": "on", "all": {}}'],
])('reads settings with %s', (_name, text) => {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.json'), text);
  const { settings, problems } = open(home);
  expect([settings.get('away'), problems()]).toEqual(['on', []]);
  settings.unset('away');
  expect(open(home).settings.get('away')).toBe('auto');
});

it.each([
  ['{\n"all": {\n"away" "off"}}', 'at 3:8'],
  [Buffer.from('\uFEFF{"all": {}}', 'utf16le'), 'not saved as UTF-8'],
  ['{"all": ["away"]}', 'all: Invalid input'],
])('names what is wrong with an edit, leaves it to be mended, and starts no run meanwhile (%#)', (broken, cause) => {
  const { settings, problems, file } = open(scratchFolder());
  settings.set('away', 'off');
  writeFileSync(file, '{"all": {"away": "on"}}');
  settings.set('ui.theme', 'dark');
  writeFileSync(file, broken);
  expect(() => settings.set('ui.band', 'off')).toThrow(cause);
  expect(problems()).toEqual([expect.stringContaining(cause)]);
  expect(readFileSync(file)).toEqual(Buffer.from(broken));
  for (const store of [settings, open(dirname(file)).settings]) {
    expect(() => store.requireLimits('/a')).toThrow(cause);
    expect(store.layers.all).toEqual({ away: 'on', 'ui.theme': 'dark' });
  }
  settings.reset();
  settings.requireLimits('/a');
  expect(readdirSync(dirname(file)).filter((name) => name.includes('corrupt'))).toHaveLength(1);
});

it.each([
  [{ all: { 'budget.all.usd': '1,00' } }, 'budget.all.usd takes'],
  [{ all: { 'budget.all.usd': '' } }, 'budget.all.usd takes'],
  [{ all: { 'permissions.push': 'never' } }, 'permissions.push takes'],
  [{ all: { 'permission.push': 'ask' } }, 'named permission.push'],
  [{ all: { 'bugdet.usd': 1 } }, 'named bugdet.usd'],
  [{ budget: { all: { usd: 1 } } }, 'named budget'],
  [{ project: { '/a': { 'budget.hours': 1 } } }, 'named project'],
  [{ projects: { '/a': { 'budget.all.usd': 1 } } }, 'whole app'],
  [{ projects: { shop: { 'budget.usd': 1 } } }, 'shop needs its full path'],
])('starts no run with %j, and keeps the last good limits', (edit, cause) => {
  const { settings, file } = open(scratchFolder());
  settings.set('budget.all.usd', 2);
  settings.set('permissions.push', 'deny', '/a');
  writeFileSync(file, JSON.stringify(edit));
  expect(() => settings.requireLimits('/a')).toThrow(cause);
  expect(settings.for('/a')).toMatchObject({ 'budget.all.usd': 2, 'permissions.push': 'deny' });
  writeFileSync(file, '{"all": {"load.cpu": "much"}, "projects": {"/b": {"budget.usd": "x"}}}');
  settings.requireLimits('/a');
});

it('takes each spelling of a folder for one project', () => {
  const home = realpathSync.native(scratchFolder());
  const shop = join(home, 'shop');
  mkdirSync(shop);
  symlinkSync(shop, join(home, 'link'), 'junction');
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  onTestFinished(() => vi.unstubAllEnvs());
  const projects = {
    [`${shop}/`]: { 'budget.usd': 1 },
    '~/shop': { 'budget.hours': 2 },
    [join(home, 'link')]: { 'Budget.Handoffs': 3 },
  };
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ projects }));
  const { settings } = open(home);
  expect(settings.layers.projects).toEqual({ [shop]: { 'budget.usd': 1, 'budget.hours': 2, 'budget.handoffs': 3 } });
  settings.unset('budget.handoffs', shop);
  expect(settings.get('budget.handoffs', shop)).toBe('none');
});

it('takes back exactly what it applied, but not what the user changed since', () => {
  const home = scratchFolder();
  const { settings } = open(home);
  settings.set('budget.all.usd', 90);
  settings.set('away', 'auto');
  const undo = settings.applyValues({ away: 'on', 'budget.all.usd': 20, 'cache.keepWarm': true, 'subagents.limit': 3 });
  expect(settings.for()).toMatchObject({ away: 'on', 'budget.all.usd': 20 });
  settings.set('subagents.limit', 5);
  open(home).settings.takeBack(JSON.parse(JSON.stringify(undo)));
  expect(open(home).settings.stored.all).toEqual({ 'budget.all.usd': 90, away: 'auto', 'subagents.limit': 5 });
});

it('takes over the lock of a process that died', () => {
  const { settings, file } = open(scratchFolder());
  writeFileSync(`${file}.lock`, '');
  utimesSync(`${file}.lock`, 1, 1);
  expect(settings.set('away', 'on')).toBe('on');
});

it('keeps no secret in the journal but in notes, which are masked for showing', async () => {
  const journal = new Journal(join(scratchFolder(), 'journal.jsonl'));
  for (const kind of ['decision', 'notes']) journal.append({ at: 1, kind, text: 'TOKEN=abc' });
  journal.flush();
  const saved = [];
  for await (const { text } of journal.entries()) saved.push(text);
  expect(saved).toEqual(['TOKEN=[hidden]', 'TOKEN=abc']);
  expect(JSON.stringify(await journal.read())).not.toContain('abc');
});

it('names a key that it does not know, wherever it stands', () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.json'), '{"autopilot": {"threshold": "60%"}}');
  expect(open(home).problems()).toEqual([expect.stringContaining('no setting named autopilot')]);
});

it('refuses a newer format, and leaves the file as it is', () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.json'), '{"format":99,"all":[]}');
  const { settings, file } = open(home);
  expect(() => settings.set('away', 'on')).toThrow('newer Sentinel');
  expect(readFileSync(file, 'utf8')).toBe('{"format":99,"all":[]}');
});

it('goes on after a journal line that was cut off', async () => {
  const path = join(scratchFolder(), 'journal.jsonl');
  const append = (text) => {
    const journal = new Journal(path);
    journal.append({ at: 1, kind: 'notes', text });
    journal.flush();
  };
  append('灯台\u2028one');
  appendFileSync(path, Buffer.from('{"at":2,"text":"灯').subarray(0, -2));
  const { next } = await new Journal(path).read();
  append('two');
  const texts = async (from) => (await new Journal(path).read(from)).entries.map(({ text }) => text);
  expect([await texts(0), await texts(next)]).toEqual([['灯台\u2028one', 'two'], ['two']]);
});

it('pages through a long journal with a line that was cut inside a character, and misses nothing', async () => {
  const path = join(scratchFolder(), 'journal.jsonl');
  writeFileSync(path, Buffer.from('{"text":"灯').subarray(0, -2));
  const journal = new Journal(path);
  for (let at = 0; at < 6; at++) journal.append({ at, kind: 'notes', text: 'x'.repeat(1_500_000) });
  journal.flush();
  const times = [];
  for await (const { at } of journal.entries()) times.push(at);
  expect(times).toEqual([0, 1, 2, 3, 4, 5]);
});

it('rotates the log, and keeps tokens and keys out of it', () => {
  const home = scratchFolder();
  const log = new Log(home);
  for (let line = 0; line < 400; line++) log.error('x'.repeat(8000));
  log.error('failed', new Error(`Bearer abc.def sk-ant-api03-abcdefghij GEMINI_API_KEY=hunter2 ${'a1'.repeat(32)}`));
  expect(readdirSync(join(home, 'logs'))).toEqual(['sentinel.log', 'sentinel.log.1']);
  expect(readFileSync(join(home, 'logs/sentinel.log'), 'utf8')).toContain(
    'Bearer [hidden] [hidden] GEMINI_API_KEY=[hidden] [hidden]',
  );
});

it.each([
  ['darwin', {}, '/Users/a', '/Users/a/Library/Application Support/Sentinel'],
  ['win32', { APPDATA: 'D:\\Roaming' }, 'C:\\Users\\a', 'D:\\Roaming\\Sentinel'],
  ['linux', {}, '/home/a', '/home/a/.config/Sentinel'],
  ['linux', { SENTINEL_HOME: '/srv/s' }, '/home/a', '/srv/s'],
])('finds the store on %s with %j', (platform, env, home, expected) =>
  expect(sentinelHome(env, platform, home)).toBe(expected),
);

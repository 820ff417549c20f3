import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { english } from '@core/phrase';
import { expect, it } from 'vitest';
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
  writeFileSync(join(home, 'settings.json'), '{"format":1,"al');
  const { settings, problems } = open(home);
  const aside = readdirSync(home).find((name) => name.includes('corrupt'));
  expect(readFileSync(join(home, aside), 'utf8')).toBe('{"format":1,"al');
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
  ['', 'end of input'],
])('names what is wrong with an edit, and keeps the edit before it (%#)', (broken, cause) => {
  const { settings, problems, file } = open(scratchFolder());
  settings.set('away', 'off');
  writeFileSync(file, '{"all": {"away": "on"}}');
  settings.set('ui.theme', 'dark');
  writeFileSync(file, broken);
  settings.set('ui.band', 'off');
  expect(problems()).toEqual([expect.stringContaining(cause)]);
  expect(JSON.parse(readFileSync(file, 'utf8')).all).toEqual({ away: 'on', 'ui.theme': 'dark', 'ui.band': 'off' });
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

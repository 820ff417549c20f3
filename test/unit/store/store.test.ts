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
  appendFileSync(path, '{"at":2,"ki');
  const { next } = await new Journal(path).read();
  append('two');
  const texts = async (from) => (await new Journal(path).read(from)).entries.map(({ text }) => text);
  expect([await texts(0), await texts(next)]).toEqual([['灯台\u2028one', 'two'], ['two']]);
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

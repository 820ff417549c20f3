import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProfiles } from '@core/app/profiles/profiles';
import { readLayer } from '@core/settings/layers';
import { Command } from 'commander';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { offlineSettings } from '../../../electron/cli/offline-settings';
import { createProgram, sessionVerbs, terminalVerbs } from '../../../electron/cli/program';
import { runSlashLine, splitLine } from '../../../electron/cli/slash-line';
import { scratchFolder } from '../support/scratch';

/** The verbs, on a store of their own with no app. */
function offline() {
  const home = scratchFolder();
  const call = offlineSettings(home);
  const run = (line) => runSlashLine(line, { call, cwd: home, env: { HOME: home }, home });
  const stored = () => JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'));
  return { home, run, stored };
}

describe('a line after /cr', () => {
  const program = createProgram({ argv: [] }, sessionVerbs, new Command());

  test.each([
    ['config  set terminal.font "Fira Code"', ['config', 'set', 'terminal.font', 'Fira Code']],
    ["config import C:\\Users\\me\\it's.json", ['config', 'import', "C:\\Users\\me\\it's.json"]],
    ['queue --list', ['queue', '--list']],
    ['queue --when turn --force is "wrong"', ['queue', '--when', 'turn', '--', '--force', 'is', '"wrong"']],
    ['watch "in 2h" don\'t -v', ['watch', 'in 2h', '--', "don't", '-v']],
  ])('%s', (line, argv) => expect(splitLine(line, program)).toEqual(argv));

  test('prose is queued as it was typed', async () => {
    const prose = fc
      .string({ unit: fc.constantFrom(...'ab \'"-\\$`*#\n夜'.split('')), minLength: 1 })
      .map((text) => text.trim());
    const property = fc.asyncProperty(prose, async (text) => {
      fc.pre(text !== '' && !/^--[a-z]+$/.test(text));
      const queued = [];
      await runSlashLine(`queue ${text}`, {
        call: (_name, input) => queued.push(input.text),
        env: { SENTINEL_RUN: 'run1' },
      });
      expect(queued).toEqual([text]);
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });

  test('help and mistakes come back as text', async () => {
    const { run } = offline();
    expect(await run('help')).toMatch(/Usage: \/cr[^]*autopilot/);
    expect(await run('stauts')).toContain('Did you mean status?');
    expect(await run('autopilot soon')).toContain('autopilot.threshold takes');
  });

  test('autopilot changes the value that holds in this project', async () => {
    const { run, stored, home } = offline();
    expect(await run('autopilot 60 %')).toBe('Autopilot is on. Its threshold is 60%.');
    await run('config --project . set autopilot.threshold 50%');
    await run('autopilot 150K');
    expect(await run('autopilot OFF')).toBe('Autopilot is off. Its threshold is 150k.');
    expect(stored()).toMatchObject({
      all: { 'autopilot.threshold': '60%' },
      projects: { [home]: { 'autopilot.threshold': '150k' } },
    });
  });
});

describe('profiles', () => {
  test.each(builtInProfiles)('$name is valid', ({ values }) =>
    expect(readLayer(values, 'app')).toEqual({ values, problems: [] }),
  );

  test('a profile replaces the way of working and leaves the look', async () => {
    const { run, stored } = offline();
    await run('config set ui.theme dark');
    await run('config profile overnight');
    expect(await run('config profile Frontier Max')).toContain('away: on -> auto');
    expect(stored().all).toEqual({
      'ui.theme': 'dark',
      'policy.frontier': true,
      'policy.effort': 'xhigh',
      'stopGuard.enabled': true,
    });
    expect(await run('config profile')).toMatch(/frontier-max +\(in use\)/);
    expect(await run('config profile nightly')).toContain('There are: normal, overnight');
  });

  test('for one project it changes that one alone, and names what it cannot set', async () => {
    const { run, stored } = offline();
    await run('config set policy.frontier on');
    expect(await run('config --project . profile overnight')).toContain('whole app: away');
    expect(await run('config --project . get policy.frontier')).toBe('true');
    expect(await run('config --project . get cache.keepWarm')).toBe('true');
    expect(stored().all).toEqual({ 'policy.frontier': true });
  });

  const own = {
    'budget.usd': 5,
    'budget.all.stopBy': '07:00',
    'permissions.push': 'deny',
    'permissions.commit': 'deny',
    'permissions.rules': 'just ship = deploy',
    'subagents.mode': 'off',
  };

  test("no series of profiles loosens the user's limits, and Normal turns the rest off", async () => {
    const names = fc.array(fc.constantFrom('bare', ...builtInProfiles.map(({ name }) => name)), { maxLength: 4 });
    const property = fc.asyncProperty(names, fc.constantFrom('', '--project .'), async (series, scope) => {
      const { run } = offline();
      await run('config profile --save bare');
      for (const [key, value] of Object.entries(own)) await run(`config set ${key} ${value}`);
      const before = await run(`config ${scope} list`);
      for (const name of series) {
        await run(`config ${scope} profile ${name}`);
        for (const [key, value] of Object.entries(own))
          expect(await run(`config ${scope} get ${key}`)).toBe(String(value));
      }
      await run(`config ${scope} profile normal`);
      expect(await run(`config ${scope} list`)).toBe(before);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('a limit that a profile set goes with it, unless the user has set it too', async () => {
    const { run, stored } = offline();
    await run('autopilot 60%');
    await run('config set subagents.limit 5');
    for (const name of ['release-qa', 'low-resource', 'overnight', 'normal']) await run(`config profile ${name}`);
    expect(stored().all).toEqual({ 'autopilot.threshold': '60%', 'subagents.limit': 5 });
    await run('config unset subagents.limit');
    await run('config profile release-qa');
    await run('config set permissions.commit ask');
    expect(await run('config profile normal')).toContain('Your own limits stay: permissions.commit');
    expect(stored().all).toEqual({ 'autopilot.threshold': '60%', 'permissions.commit': 'ask' });
  });

  test("the user's own survives a reset, which needs a confirmation", async () => {
    const { run, stored } = offline();
    await run('autopilot 40%');
    await run('config profile --save 夜 shift');
    expect(await run('config profile --save Normal')).toContain('built in');
    expect(await run('reset')).toContain('"confirm"');
    expect(stored().all).not.toEqual({});
    await run('reset confirm');
    expect(await run('config profile 夜-SHIFT')).toBe('autopilot.threshold: 70% -> 40%');
    await run('config profile --delete 夜 shift');
    expect(stored().profiles).toEqual({});
  });
});

describe('with no app', () => {
  async function exitOf(home, ...argv) {
    let code = 0;
    // As `process.env`, which is no plain object.
    const env = Object.assign(Object.create({ constructor: class {} }), { HOME: home });
    const callSettings = offlineSettings(home);
    const cli = {
      argv,
      env,
      home,
      cwd: home,
      callSettings,
      runningApp: async () => {},
      print() {},
      fail: () => (code = 1),
    };
    await createProgram(cli, terminalVerbs).parseAsync(argv, { from: 'user' });
    return code;
  }

  test('each verb that is documented to need none works', async () => {
    const home = scratchFolder();
    mkdirSync(join(home, '.claude/plugins/store'), { recursive: true });
    writeFileSync(join(home, '.claude/plugins/store/control-room_a.json'), '{"settings.v1":{"qa":{"enabled":true}}}');
    writeFileSync(join(home, 'in.json'), '{"away":"on"}');
    writeFileSync(
      join(home, 'log'),
      '{"type":"assistant","message":{"model":"claude-opus-4-6","usage":{"input_tokens":9}}}',
    );
    const lines = `config get away; config list; config set away off; config unset away; config profile;
      config profile overnight; config profile --save mine; config profile --delete mine; config export;
      config import in.json; config import-mod; config reset confirm; reset --yes; config --project . set budget.usd 1;
      autopilot 60%; check --transcript log; check --model claude-opus-4-6 --percent 5; guard explain ls`;
    for (const line of lines.split(/;\s+/)) expect([line, await exitOf(home, ...line.split(' '))]).toEqual([line, 0]);
    const documented = readFileSync('docs/cli.md', 'utf8').match(/(?<=`)config [a-z-]+/g);
    expect(documented.filter((verb) => !lines.includes(verb))).toEqual([]);
  });

  test.each(['budget.all.usd', 'budget.all.stopBy', 'subagents.total', 'permissions.rules'])(
    'an empty value does not lift %s',
    (key) => expect(exitOf(scratchFolder(), 'config', 'set', key, ' ')).rejects.toThrow(key),
  );

  test.each([
    { away: 'on', 'budget.usd': '1,00' },
    { away: 'on', projects: { shop: { 'budget.usd': 1 } } },
    { away: 'on', 'permissions.rules': 'deploy --token [hidden] = deploy' },
  ])('an import that skips a part of %j fails', async (settings) => {
    const home = scratchFolder();
    writeFileSync(join(home, 'in.json'), JSON.stringify(settings));
    expect(await exitOf(home, 'config', 'import', 'in.json')).toBe(1);
  });
});

describe('import', () => {
  test('an export brings back everything', async () => {
    const { run, stored, home } = offline();
    for (const line of ['profile release-qa', 'profile --save mine', '--project . set budget.usd 5'])
      await run(`config ${line}`);
    const before = stored();
    writeFileSync(join(home, 'out.json'), await run('config export'));
    for (const line of ['reset --yes', 'profile --delete mine', 'set away on']) await run(`config ${line}`);
    expect(await run('config import out.json')).not.toContain('Skipped');
    expect(stored()).toEqual({ ...before, applied: undefined });
  });

  test.each(['', '--project . '])(
    'a permission that was chosen stays so, though it is the default: %s',
    async (scope) => {
      const [from, to] = [offline(), offline()];
      await from.run(`config ${scope}set permissions.install ask`);
      writeFileSync(join(to.home, 'out.json'), await from.run(`config ${scope}export`));
      expect(await to.run(`config ${scope}import out.json`)).not.toContain('Skipped');
      const layer = () => (scope ? Object.values(to.stored().projects)[0] : to.stored().all);
      expect(layer()).toEqual({ 'permissions.install': 'ask' });
      writeFileSync(join(to.home, 'list.json'), '{"permissions.delete":"ask"}');
      await to.run(`config ${scope}import list.json`);
      expect(layer()).toEqual({ 'permissions.install': 'ask', 'permissions.delete': 'ask' });
    },
  );

  test('bad keys are named, and the rest is kept', async () => {
    const { run, stored, home } = offline();
    await run('config set away on');
    writeFileSync(join(home, 'in.json'), '\uFEFF{"autopilot.threshold":"60 %",\r\n"subagents.limit":99,"colour":1}');
    expect(await run('config import in.json')).toMatch(
      /Imported 1 setting .*\n.*subagents.limit takes.*\n.*named colour/,
    );
    for (const text of ['{"all":', '[]', '{"format":99,"away":"off"}']) {
      writeFileSync(join(home, 'in.json'), text);
      expect(await run('config import in.json')).toMatch(/Could not read|newer Sentinel/);
    }
    expect(stored().all).toEqual({ away: 'on', 'autopilot.threshold': '60%' });
  });

  test("the mod's newest readable file is translated, and only read", async () => {
    const { run, stored, home } = offline();
    expect(await run('config import-mod')).toContain('No readable settings');
    const folder = join(home, '.claude/plugins/store');
    mkdirSync(folder, { recursive: true });
    const settings = {
      version: 1,
      profile: 'normal',
      autopilot: { thresholdMode: 'tokens', thresholdPercent: 70, thresholdTokens: 700_000, waitMinutes: 999 },
      permissions: { editOutside: 'deny', gitDestructive: 'ask', push: 'allow' },
      subagents: { mode: 'block' },
      cache: { guardModelSwitch: false },
      answers: { style: 'ste' },
    };
    const files = {
      'project-sentinel_old.json': '{"settings.v1":{"qa":{"enabled":true}}}',
      'control-room_a.json': `\uFEFF${JSON.stringify({ 'settings.v1': settings, runs: [] })}`,
      'project-sentinel_torn.json': '{"settings.v1":',
    };
    for (const [age, [name, text]] of Object.entries(files).entries()) {
      writeFileSync(join(folder, name), text);
      utimesSync(join(folder, name), 1000 + age, 1000 + age);
    }
    expect(await run('config import-mod')).toMatch(/control-room_a.json.\nSkipped: autopilot.waitMinutes/);
    expect(stored().all).toEqual({
      'autopilot.threshold': '700k',
      'permissions.edit-outside': 'deny',
      'permissions.rewrite': 'ask',
      'permissions.push': 'default',
      'subagents.mode': 'off',
      'cache.confirmSwitchTokens': 'off',
      'answers.style': 'plain-technical',
    });
    for (const [name, text] of Object.entries(files)) expect(readFileSync(join(folder, name), 'utf8')).toBe(text);
  });
});

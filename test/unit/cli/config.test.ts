import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProfiles } from '@core/app/profiles/profiles';
import { readLayer } from '@core/settings/layers';
import { Command } from 'commander';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { offlineSettings } from '../../../electron/cli/offline-settings';
import { createProgram, sessionVerbs } from '../../../electron/cli/program';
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

  test('for one project it overrides the others, and names what it cannot set', async () => {
    const { run, stored } = offline();
    await run('config set policy.frontier on');
    expect(await run('config --project . profile overnight')).toContain('whole app: away');
    expect(await run('config --project . get policy.frontier')).toBe('false');
    expect(stored().all).toEqual({ 'policy.frontier': true });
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

describe('import', () => {
  test('an export brings back everything', async () => {
    const { run, stored, home } = offline();
    for (const line of ['profile release-qa', 'profile --save mine', '--project . set budget.usd 5'])
      await run(`config ${line}`);
    const before = stored();
    writeFileSync(join(home, 'out.json'), await run('config export'));
    for (const line of ['reset --yes', 'profile --delete mine', 'set away on']) await run(`config ${line}`);
    expect(await run('config import out.json')).not.toContain('Skipped');
    expect(stored()).toEqual(before);
  });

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

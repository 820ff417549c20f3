import { Refusal } from '@core/phrase';
import { readLayer } from '@core/settings/layers';
import { defaults, formatSetting, parseSetting, settingKeys } from '@core/settings/schema';
import fc from 'fast-check';
import { expect, it } from 'vitest';

it.each([
  ['autopilot.threshold', ['70%', '70 %', ' 70% \r\n', '７０％', '\uFEFF70%', 70, '70 percent'], { percent: 70 }],
  [
    'autopilot.threshold',
    ['150k', '150K', '150 k', '150,000', '150 000', '0.15M', 150_000, '150k tokens'],
    { tokens: 150_000 },
  ],
  ['autopilot.enabled', ['FALSE', 'off', 'No', false], false],
  ['autopilot.waitMinutes', ['20', '20 min', '20m'], 20],
  ['autopilot.notesFile', ['./docs/引き継ぎ notes.md', 'docs\\引き継ぎ notes.md'], 'docs/引き継ぎ notes.md'],
  ['budget.usd', ['$1,250.50', '1250.5 USD', '$ 1250.5'], 1250.5],
  ['budget.usd', ['none', 'Off', null], null],
  ['budget.all.stopBy', ['7am', '07:00', '7:00 A.M.'], '07:00'],
  ['answers.style', ['Plain Technical', 'plain_technical'], 'plain-technical'],
  ['hotkeys.allow', ['ctrl + alt + y', 'Control+Option+Y'], 'Control+Alt+Y'],
  [
    'cascade.steps',
    ['claude-opus-4-6 150,000, gemini-2.5-pro', '[{"model":"claude-opus-4-6","threshold":"150k"},"gemini-2.5-pro"]'],
    [
      { agent: 'claude', model: 'claude-opus-4-6', threshold: { tokens: 150_000 } },
      { agent: 'gemini', model: 'gemini-2.5-pro' },
    ],
  ],
  ['permissions.rules', ['make A=1 ship = deploy\r\n'], [{ match: 'make A=1 ship', category: 'deploy' }]],
])('%s reads %j alike', (key, inputs, value) => {
  for (const input of inputs) expect(parseSetting(key, input)).toEqual(value);
});

it.each([
  ['autopilot.threshold', ['5%', '96%', '0.7', '150.000', '500', 'lots', '']],
  ['autopilot.notesFile', ['../notes.md', '/etc/notes', 'C:\\notes.md', '.git/config', 'docs/', '~/notes.md', '*']],
  ['budget.usd', ['1,50', '-3', '0']],
  ['budget.all.stopBy', ['7', '25:00']],
  ['hotkeys.allow', ['Y', 'Shift+Y', 'constructor+Y']],
])('%s refuses %j by name', (key, inputs) => {
  for (const input of inputs) expect(() => parseSetting(key, input)).toThrow(`${key} takes`);
});

it('takes back every default as it prints it', () => {
  for (const key of settingKeys) expect(parseSetting(key, formatSetting(key, defaults[key]))).toEqual(defaults[key]);
});

it('refuses any input, or takes it and then takes it back as printed', () => {
  const typed = fc.string({ unit: fc.constantFrom(...'0123456789kM%.,:+ $'.split('')), maxLength: 8 });
  fc.assert(
    fc.property(fc.constantFrom(...settingKeys), fc.oneof(typed, fc.jsonValue()), (key, input) => {
      let value;
      try {
        value = parseSetting(key, input);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
        return;
      }
      expect(parseSetting(key, formatSetting(key, value))).toEqual(value);
    }),
    { seed: 3, numRuns: 5000 },
  );
});

it('keeps the good values of a file with bad ones', () => {
  const { values, problems } = readLayer(
    { 'cache.keepWarm': true, 'autopilot.threshold': 'lots', 'ui.theme': 'dark', nope: 1 },
    'run',
  );
  expect(values).toEqual({ 'cache.keepWarm': true });
  expect(problems.map((problem) => problem.values.key ?? problem.values.name)).toEqual([
    'autopilot.threshold',
    'ui.theme',
    'nope',
  ]);
});

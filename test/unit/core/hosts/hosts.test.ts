import { readDestination, readHostName } from '@core/app/hosts/names';
import { portableSettings } from '@core/app/hosts/settings';
import { nothingSpent, shareFor } from '@core/app/hosts/shares';
import { defaults } from '@core/settings/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test.each([
  [' me@server.example ', 'me@server.example'],
  ['ssh me@box', 'me@box'],
  ['me@box:2222', 'ssh://me@box:2222'],
  ['ssh://me@[::1]:22', 'ssh://me@[::1]:22'],
  ['ｂｏｘ', 'box'],
])('%s is the destination %s', (typed, destination) => expect(readDestination(typed)).toBe(destination));

test.each(['', '-oProxyCommand=x', 'me@-x', 'a b', 'a;b', '$(x)', '`x`@b', 'a\nb'])('%j is no destination', (typed) =>
  expect(() => readDestination(typed)).toThrow('Give a destination'),
);

test('a name is one word, whatever its case', () => {
  expect([' Box ', '書斎'].map(readHostName)).toEqual(['box', '書斎']);
  for (const name of ['', 'a b', 'a:b', '__proto__']) expect(() => readHostName(name)).toThrow('one word');
});

test("limits go to a host, and this machine's paths and presence do not", () => {
  const all = { 'budget.usd': 5, 'paths.claude': '/opt/claude', away: 'on' } as const;
  expect(portableSettings({ all, projects: { '/shop': { 'budget.usd': 2 } } }).scopes).toEqual({
    all: { 'budget.usd': 5 },
    '/shop': { 'budget.usd': 2 },
  });
});

const machine = (usd, openRuns) => ({ spent: { ...nothingSpent, usd }, openRuns, isCutOff: false });
const settings = { ...defaults, 'budget.all.usd': 100 };

test('what is left of the budget is divided by open runs', () => {
  const { elsewhere, whenCutOff, ceiling } = shareFor(machine(10, 3), [machine(10, 1)], settings);
  expect([elsewhere.usd, whenCutOff.usd, ceiling.usd]).toEqual([10, 30, 70]);
});

test('machines that are all cut off stay within the limit together', () => {
  const machines = fc.array(fc.tuple(fc.nat(20), fc.nat(6)), { minLength: 2, maxLength: 5 });
  const staysWithin = (figures) => {
    const all = figures.map(([usd, runs]) => machine(usd, runs));
    const shares = all.map((one, index) => shareFor(one, all.toSpliced(index, 1), settings));
    expect(shares.reduce((sum, { ceiling }) => sum + ceiling.usd, 0)).toBeCloseTo(100);
    for (const { ceiling, whenCutOff } of shares) expect(ceiling.usd + whenCutOff.usd).toBeCloseTo(100);
  };
  fc.assert(fc.property(machines, staysWithin), { seed: 1 });
});

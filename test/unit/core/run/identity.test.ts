import { distinctName, maxNameLength, nameFromPrompt, runTitle } from '@core/run/identity/names';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';

test.each([
  ['Mend the cart. It loses items.', 'Mend the cart'],
  ['\uFEFF\r\n---\r\n## Upgrade to v2.1\r\nThen test', 'Upgrade to v2.1'],
  ['Please fix README.md', 'fix README.md'],
  ['Bug: the total is wrong', 'Bug: the total is wrong'],
  ['Migrate the billing API to version two, and keep the tests green', 'Migrate the billing API to version two, and…'],
  ['カートの不具合を直してください。次にテストを実行', 'カートの不具合を直してください'],
  ['Rename \u202Eevil\x1b files', 'Rename evil files'],
  [' \n?! ', undefined],
])('%j is named %j', (prompt, name) => {
  expect(nameFromPrompt(prompt)).toBe(name);
});

test('any prompt gives a short, well-formed line', () => {
  const holds = fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (prompt) => {
    const name = nameFromPrompt(prompt) ?? '';
    expect(name.length).toBeLessThanOrEqual(44);
    expect(name.isWellFormed() && !/\p{Cc}/u.test(name)).toBe(true);
  });
  fc.assert(holds, { seed: 1 });
});

test('a run keeps the name of its first prompt until it is renamed, and an empty name undoes that', () => {
  const bench = Bench.started();
  expect(bench.summary.name).toBe('#run1');
  bench.prompt('Mend the cart');
  bench.dispatch({ type: 'run.rename', name: ' Cart\nwork ' });
  expect(bench.summary.name).toBe('Cart work');
  expect(() => bench.dispatch({ type: 'run.rename', name: 'x'.repeat(81) })).toThrow('at most 80');
  bench.dispatch({ type: 'run.rename', name: ' ' });
  bench.dispatch({ type: 'objective.set', objective: 'Something else' });
  bench.dispatch({ type: 'branch.changed', branch: 'fix/cart' });
  expect(runTitle({ project: bench.run.project, summary: bench.summary })).toBe('Mend the cart · app (fix/cart)');
});

test('a name that is taken gets a number, within the limit', () => {
  expect(distinctName('Fix', ['Fix', 'Fix (2)'])).toBe('Fix (3)');
  const long = 'x'.repeat(maxNameLength);
  expect(distinctName(long, [long]).length).toBeLessThanOrEqual(maxNameLength);
});

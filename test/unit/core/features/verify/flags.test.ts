import { flagsIn, scriptsRunBy } from '@core/features/verify/flags';
import { endOf, failuresIn, showsTests } from '@core/features/verify/output';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const js = "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n  expect(add(0, 0)).toBe(0);\n});\n";
const object = "test('pays', () => {\n  expect(pay()).toEqual({\n    unit: 'EUR',\n    ok: true,\n  });\n});\n";
const py = 'def test_adds():\n    assert add(1, 2) == 3\n';
const go = 'func TestAdd(t *testing.T) {\n  if add(1, 2) != 3 { t.Fatal("no") }\n}\n';
const rust = 'fn add() {}\n#[test]\nfn adds() { assert_eq!(add(1, 2), 3); }\n';
const manifest = (scripts, more) => JSON.stringify({ scripts, ...more });

const file = (path, oldText, newText) => ({
  path,
  oldText,
  newText,
  status: oldText === undefined ? 'added' : newText === undefined ? 'deleted' : 'modified',
});
const kinds = (files, command = 'npm test', scripts) => flagsIn(files, command, scripts).map(({ kind }) => kind);

test.each([
  ['test-skipped', 'a.test.js', js, js.replace('test(', 'test.skip(')],
  ['test-skipped', 'a.test.js', js, js.replace('test(', 'test.only(')],
  ['test-skipped', 'a.test.js', js, js.replace('test(', 'xtest(')],
  ['test-skipped', 'test.js', js, js.replace("'adds',", "'adds', { skip: true },")],
  ['test-skipped', 'test_a.py', py, `@pytest.mark.skip\r\n${py}`],
  ['test-skipped', 'a_test.go', go, go.replace('{\n', '{\n  t.Skip()\n')],
  ['test-skipped', 'src/lib.rs', rust, rust.replace('#[test]', '#[test]\n#[ignore]')],
  ['test-deleted', 'a.test.js', js, undefined],
  ['test-deleted', 'test/a.js', 'assert.equal(add(1, 2), 3);', undefined],
  ['test-deleted', 'a.test.js', js, js.replaceAll(/^/gm, '// ')],
  ['test-deleted', 'a.test.js', js, `/*\n${js}*/`],
  ['test-deleted', 'src/lib.rs', rust, 'fn add() {}\n'],
  ['test-weakened', 'a.test.js', js, js.replace(/.*toBe\(3.*\n/, '')],
  ['test-weakened', 'a.test.js', js, js.replace('toBe(3)', 'toBeDefined()')],
  ['test-weakened', 'test_a.py', py, py.replace('== 3', '== 3 or True')],
  ['test-weakened', 'a.test.js', js, js.replace('toBe(3)', 'toBe(-4.5)')],
  ['test-weakened', 'a.test.js', object, object.replace("'EUR'", "'USD'")],
  ['test-weakened', 'a.test.js', object, object.replace('true', 'false')],
  ['test-weakened', 'test_a.py', py, py.replace('== 3', '== 4')],
  ['test-weakened', 'a_test.go', go, go.replace('!= 3', '!= 4')],
  ['test-weakened', 'src/lib.rs', rust, rust.replace('3)', '4)')],
  ['test-weakened', '__snapshots__/a.snap', 'a', 'b'],
  ['check-changed', 'package.json', manifest({ test: 'vitest' }), manifest({ test: 'true' })],
  [
    'check-changed',
    'package.json',
    manifest({ test: 'npm run unit', unit: 'jest' }),
    manifest({ test: 'npm run unit', unit: 'jest a' }),
  ],
  ['check-changed', 'vitest.config.ts', undefined, 'exclude'],
  ['check-changed', 'pyproject.toml', '', 'addopts = "-k fast"'],
])('%s: %s (%#)', (kind, path, before, after) => {
  expect(kinds([file(path, before, after)])).toEqual([kind]);
});

test('a script that the check runs is flagged, however it is reached', () => {
  expect(kinds([file('check.sh', 'a', 'b')], './check.sh')).toEqual(['check-changed']);
  expect(kinds([file('Makefile', 'a', 'b')], 'make test')).toEqual(['check-changed']);
  const scripts = scriptsRunBy('npm test', manifest({ test: 'sh ci/run.sh' }));
  expect(kinds([file('ci/run.sh', 'a', 'b')], 'npm test', scripts)).toEqual(['check-changed']);
});

test('a test file that is renamed out of reach counts as deleted', () => {
  expect(kinds([{ ...file('a.test.js.off', js, js), status: 'renamed', from: 'a.test.js' }])).toEqual(['test-deleted']);
});

test.each([
  ['a new test', [file('a.test.js', js, js + js.replace('adds', 'more'))]],
  ['a new case', [file('a.test.js', js, js + js.replace('1, 2', '2, 2').replace('(3)', '(4)'))]],
  ['a renamed function', [file('a.test.js', js, js.replaceAll('add(', 'sum('))]],
  ['a renamed test', [file('a.test.js', js, js.replace('adds', 'sums'))]],
  ['new formatting', [file('a.test.js', object, object.replaceAll("'", '"').replaceAll('\n', '\r\n  '))]],
  ['a moved test', [file('a.test.js', js, undefined), file('b.test.js', undefined, js)]],
  [
    'a skip that was there',
    [file('a.test.js', js.replace('test(', 'test.skip('), `${js.replace('test(', 'test.skip(')}\n`)],
  ],
  [
    'a dependency',
    [file('package.json', manifest({ test: 'a' }), manifest({ test: 'a', dev: 'b' }, { dependencies: {} }))],
  ],
  ['source code', [file('src/list.js', 'assert(a)', 'list({ skip: true })')]],
])('%s raises no flag', (_name, files) => {
  expect(kinds(files)).toEqual([]);
});

test('a file that is as it was raises no flag, whatever it holds', () => {
  const text = fc.array(fc.constantFrom(js, py, '/*', '*/', '\n', 'test.skip(', '//')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (same) => kinds([file('a.test.js', same, same)]).length === 0),
    { seed: 3 },
  );
});

test.each([
  [true, 'npm test', '# tests 2\n# pass 2'],
  [true, 'cargo test', 'running 3 tests\n3 passed\nrunning 0 tests\n0 passed'],
  [true, 'go test ./...', '?  a [no test files]\nok  b 0.1s'],
  [true, 'node test.js', ''],
  [false, 'npm test', 'ℹ tests 1\nℹ pass 0\nℹ skipped 1'],
  [false, 'node --test', 'ok 1 - adds # SKIP\n# tests 1\n# pass 0'],
  [false, 'pytest', '= 2 skipped in 0.01s ='],
  [false, 'cargo test', 'running 1 test\ntest result: ok. 0 passed; 0 failed; 1 ignored'],
  [false, 'go test ./...', '?  a [no test files]'],
  [false, 'npx jest --passWithNoTests', 'No tests found, exiting with code 0'],
  [false, 'npm run build', '> tsc\n✓ built in 2s'],
])('tests ran: %s, for %s (%#)', (expected, command, output) => {
  expect(showsTests(command, output)).toBe(expected);
});

test('a failure is known again despite its timings', () => {
  expect(failuresIn('ok 1\n✖ total (1.25ms)')).toEqual(failuresIn('✖ total (31ms)\nok 2'));
  expect(failuresIn('✖ total')).not.toEqual(failuresIn('✖ tax'));
});

test('output keeps its end, without progress bars', () => {
  expect(endOf(`${'x'.repeat(50_000)}\r\n10%\r100%\r\ndone\r\n`, true)).toMatch(/^x{5000,6000}\n100%\ndone$/);
});

test('a failure far above the end is kept, and a passing test is not taken for one', () => {
  const output = `ok 1 - reports an error\nnot ok 2 - total\n${'ok 3 - more\n'.repeat(2000)}`;
  expect(endOf(output, false)).toMatch(/^not ok 2 - total\n…\n/);
});

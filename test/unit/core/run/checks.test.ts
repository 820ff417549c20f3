import { expect, test } from 'vitest';
import { edit, working } from '../features/queue/support';

test.each([
  ['npm test', true, '', true],
  ['npm test', false, '3 passed', false],
  ['cd web; npm test 2>&1', true, '', true],
  ['echo start | cat\nCI="1" npm test && echo fine', true, '', true],
  ['pytest -k "a|b"', true, '', true],
  ['set -o pipefail; npm test | tail', true, '', true],
  ['set -e\nnpm test\necho fine', true, '', true],
  ['npm test | tail', true, '', undefined],
  ['npm test || true', true, '', undefined],
  ['npm test; echo done', true, 'done', undefined],
  ['true || npm test', true, '', undefined],
  ['! npm test', true, '', undefined],
  ['npm test &', true, '', undefined],
  ['npm run lint; npm test', true, '', undefined],
  ['(cd web && npm test | tail)', true, '', undefined],
  ['bash -c "npm test | tail"', true, '', undefined],
  ['if npm test; then echo yes; fi', true, '', undefined],
  ['npm test | grep broken', false, 'Exit code 1', undefined],
  ['npm test | tail', true, 'Tests \u001B[32m12 passed\u001B[0m (12)', true],
  ['npm test | tail', true, 'Tests \u001B[31m1 failed\u001B[0m | 11 passed', false],
  ['node --test | tail', true, '# pass 3\n# fail 0', true],
  ['node --test | tail', true, 'ℹ pass 3\nℹ fail 1', false],
  ['cargo test | tail', true, 'test result: ok. 4 passed; 0 failed;', true],
  ['go test ./... | tail', true, 'ok  \tapp/a\t0.2s\nFAIL\tapp/b\t0.1s', false],
  ['npx tsc | head', true, 'a.ts(1,1): error TS2322: no', false],
  ['ls', true, '3 passed', undefined],
])('%j, exiting well: %s, printing %j', (command, ok, output, expected) => {
  const bench = working();
  bench.shell(command, { ok, output });
  expect(bench.journal('check').map((entry) => entry.ok)).toEqual(expected === undefined ? [] : [expected]);
});

test('a launch in the background is no result', () => {
  const bench = working();
  bench.shell('npm test', { backgroundId: 'b1' });
  expect(bench.run.checks.latest).toEqual([]);
});

test('each command keeps its latest result, and only the newest commands are kept', () => {
  const bench = working();
  bench.shell('npm test', { ok: false });
  bench.shell('npm test 2>&1 | tail -5', { output: '2 passed' });
  expect(bench.run.checks.latest).toMatchObject([{ kind: 'test', ok: true }]);
  for (let n = 0; n < 30; n++) bench.shell(`pytest t${n}.py`);
  expect(bench.run.checks.latest).toHaveLength(12);
});

test('only an edit that worked is recorded', () => {
  const bench = working();
  edit(bench, 'a.ts');
  edit(bench, 'b.ts', { ok: false });
  expect(bench.journal('edit')).toMatchObject([{ path: '/home/dev/app/a.ts' }]);
});

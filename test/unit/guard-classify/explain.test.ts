import { Readable } from 'node:stream';
import { defaultVerdicts } from '@core/guard/categories';
import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { addGuardVerb } from '../../../electron/cli/verbs/guard';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

async function explain(args, input = '') {
  vi.stubEnv('HOME', '/home/dev');
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)]));
  const [out, errors] = ['log', 'error'].map((method) => vi.spyOn(console, method).mockImplementation(() => {}));
  const program = new Command();
  addGuardVerb(program, { settings: () => ({ verdicts: defaultVerdicts, rules: [] }), sentinelDirs: [] });
  await program.parseAsync(['guard', 'explain', ...args], { from: 'user' });
  return { out: out.mock.calls.flat(), errors: errors.mock.calls.flat() };
}

test('says why, and marks the part', async () => {
  const { out } = await explain(['npm test || git reset --hard']);
  expect(out).toEqual(['deny: never runs\n  rewrite       Discards uncommitted work: git reset --hard']);
});

test('answers each line, whatever its ending, and names a bad one', async () => {
  const line = (command) => JSON.stringify({ command, cwd: '/home/dev/app' });
  const { out, errors } = await explain(
    ['--json'],
    `\uFEFF${line('ls \u2028')}\r\n\r\n{"cwd":1}\n${line('rm -rf ../../dev')}`,
  );
  expect(out.map((text) => JSON.parse(text))).toEqual([
    { categories: [], verdict: 'default' },
    { categories: [], verdict: 'ask' },
    { categories: ['delete', 'dangerous'], verdict: 'deny' },
  ]);
  expect(errors).toEqual([expect.stringContaining('Line 3 ')]);
  expect(process.exitCode).toBe(1);
});

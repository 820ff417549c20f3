import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Command } from 'commander';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { guardVerb } from '../../../../electron/cli/verbs/guard';

afterEach(() => {
  vi.restoreAllMocks();
});

async function explain(args, input = '') {
  const home = mkdtempSync(join(tmpdir(), 'sentinel-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from(input)]));
  const [out, fail, errors] = [vi.fn(), vi.fn(), vi.spyOn(console, 'error').mockImplementation(() => {})];
  const program = new Command();
  guardVerb(program, { home, cwd: '/home/dev/app', env: { HOME: '/home/dev' }, print: out, fail });
  await program.parseAsync(['guard', 'explain', ...args], { from: 'user' });
  return { out: out.mock.calls.flat(), errors: errors.mock.calls.flat(), fail };
}

test('says why, and marks the part', async () => {
  const { out } = await explain(['npm test || git reset --hard']);
  expect(out).toEqual(['deny: never runs\n  rewrite       Discards uncommitted work: git reset --hard']);
});

test('answers each line, whatever its ending, and names a bad one', async () => {
  const line = (command) => JSON.stringify({ command, cwd: '/home/dev/app' });
  const { out, errors, fail } = await explain(
    ['--json'],
    `\uFEFF${line('ls \u2028')}\r\n\r\n{"cwd":1}\n${line('rm -rf ../../dev')}`,
  );
  expect(out.map((text) => JSON.parse(text))).toEqual([
    { categories: [], verdict: 'default' },
    { categories: [], verdict: 'ask' },
    { categories: ['delete', 'dangerous'], verdict: 'deny' },
  ]);
  expect(errors).toEqual([expect.stringContaining('Line 3 ')]);
  expect(fail).toHaveBeenCalled();
});

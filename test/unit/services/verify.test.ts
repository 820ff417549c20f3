import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { english } from '@core/phrase';
import { defaults } from '@core/settings/schema';
import { describe, expect, test } from 'vitest';
import { Host } from '../../../electron/host/host';
import { failedBefore, tryCheck } from '../../../electron/services/verify/baseline';
import { flagsBetween, runCheck, suggestCheck } from '../../../electron/services/verify/check';
import { scratchFolder } from '../support/scratch';

function machine(files = {}) {
  const top = scratchFolder();
  const [folder, home, bin, store, temp] = ['project', 'home', 'bin', 'store', 'temp'].map((name) => join(top, name));
  for (const path of [folder, home, bin, store, temp]) mkdirSync(path);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: home, TMPDIR: temp };
  const host = new Host(store, Promise.resolve(env));
  const run = (command, settings) => runCheck(host, { folder, command, settings: { ...defaults, ...settings } });
  return { host, folder, home, bin, write, run };
}

test.each([
  ['npm test', { 'package.json': '{"scripts":{"build":"a","test":"b"}}' }],
  [undefined, { 'package.json': '{"scripts":{"build":"a","test":"echo \\"Error: no test specified\\""}}' }],
  ['make check', { Makefile: 'build:\ncheck:\n' }],
  ['cargo test', { 'Cargo.toml': '' }],
  ['go test ./...', { 'go.mod': '' }],
  ['pytest', { 'pytest.ini': '' }],
])('suggests %s', async (command, files) => {
  expect(await suggestCheck(machine(files).folder)).toBe(command);
});

describe.runIf(process.platform === 'linux')('a check', { timeout: 60_000 }, () => {
  test('fails behind a pipe, and is ended at its time limit', async () => {
    const { run } = machine();
    expect(await run('(echo no; exit 1) | tail')).toMatchObject({ passed: false, output: 'no', sandboxed: false });
    expect(await run('sleep 600', { 'verify.timeoutMinutes': 0.002 })).toMatchObject({ passed: false, timedOut: true });
  });

  test('under the permit writes nowhere else, unless it is listed', async () => {
    const { run, home } = machine({ 'check.sh': 'touch "$HOME/out"' });
    expect(await run('sh check.sh', { 'permit.enabled': true })).toMatchObject({ passed: false, sandboxed: true });
    expect(existsSync(join(home, 'out'))).toBe(false);
    const listed = { 'permit.enabled': true, 'permit.commands': ['sh check.sh'] };
    expect(await run('sh check.sh', listed)).toMatchObject({ passed: true, sandboxed: false });
  });

  test("does not run where the agent's sandbox is on and there is none for it", async () => {
    const { host, folder, home, bin } = machine();
    writeFileSync(join(bin, 'bwrap'), '#!/bin/sh\necho No user namespaces >&2; exit 1', { mode: 0o755 });
    mkdirSync(join(home, '.claude'));
    writeFileSync(join(home, '.claude/settings.json'), '{"sandbox":{"enabled":true}}');
    const trial = await tryCheck(host, folder, { command: 'touch ran' });
    expect([trial.result, existsSync(join(folder, 'ran'))]).toEqual(['not-run', false]);
    expect(english(trial.obstacle)).toContain('No user namespaces');
  });

  test('is an old failure only while it says nothing new', async () => {
    const { host, folder, write, run } = machine({ result: 'FAIL tax (3ms)', 'go.mod': '' });
    expect(await tryCheck(host, folder)).toEqual({ result: 'no-check', suggestion: 'go test ./...' });
    const command = 'cat result; false';
    expect(await tryCheck(host, folder, { command })).toMatchObject({ result: 'failed' });
    write('result', 'FAIL tax (9ms)');
    expect(failedBefore(host, folder, await run(command))).toBe(true);
    write('result', 'FAIL tax (9ms)\nFAIL total');
    expect(failedBefore(host, folder, await run(command))).toBe(false);
  });

  test('has flags between any two trees, with no run', async () => {
    const { host, folder, write } = machine({ 'a.test.js': "test('a', f);\n" });
    const [workspace, visitor] = [host.workspaces.at(folder), { runId: 'none', maxBytes: 1e9 }];
    const from = await workspace.now(visitor);
    write('a.test.js', "test.skip('a', f);\n");
    const to = await workspace.now(visitor);
    expect(await flagsBetween(workspace, visitor, { from, to, command: '' })).toMatchObject([{ kind: 'test-skipped' }]);
  });
});

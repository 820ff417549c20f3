import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const loader = pathToFileURL(join(import.meta.dirname, '../../../electron/system/cached-code.ts')).href;

function project() {
  const folder = mkdtempSync(join(tmpdir(), 'コード cache-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, cache] = [join(folder, 'app.cjs'), join(folder, 'code')];
  const write = (word) =>
    writeFileSync(file, `exports.word = () => '${word}'; exports.isShared = () => require('./chunk.cjs') === exports;`);
  write('one');
  writeFileSync(join(folder, 'chunk.cjs'), `module.exports = require('./app.cjs');`);

  // Within one process V8 would remember the script by itself.
  const start = (name) => {
    const code = `const { requireCached } = await import('${loader}');
      const { exports, wasCached, save } = requireCached(...process.argv.slice(1));
      console.log(JSON.stringify([exports.${name}(), wasCached]));
      save();`;
    const args = ['--import', 'tsx', '--input-type=module', '--eval', code, file, cache];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  };
  return { cache, write, start };
}

test('the cache gathers what each start compiles, and is dropped when it is damaged or stale', () => {
  const { cache, write, start } = project();
  expect(start('word')).toEqual(['one', false]);
  const { size } = statSync(cache);
  expect(start('isShared')).toEqual([true, true]);
  expect(statSync(cache).size).toBeGreaterThan(size);

  writeFileSync(cache, readFileSync(cache).fill(7, 100));
  expect(start('word')).toEqual(['one', false]);
  write('two');
  expect(start('word')).toEqual(['two', false]);
}, 60_000);

test('a cache that can be neither read nor written stops nothing', () => {
  const { cache, start } = project();
  mkdirSync(cache);
  expect(start('word')).toEqual(['one', false]);
}, 60_000);

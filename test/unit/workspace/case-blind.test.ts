import { cpSync, renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Git } from '../../../electron/system/git';
import { site } from './support';

const files = { 'readme.md': 'Read me\n', 'src/a.js': 'a\n', 'src/deep/b.js': 'b\n', 'srcs.txt': 'other\n' };

/** As on macOS and Windows: git folds case unless told not to, and an old spelling still opens but is not listed. */
function caseBlindSite() {
  const made = site({ files });
  const unlisted = [];
  const { bytes } = Object.getOwnPropertyDescriptors(Git.prototype);
  Git.prototype.bytes = async function (folder, args, options = {}) {
    const config = { 'core.ignoreCase': 'true', ...options.config };
    const output = await bytes.value.call(this, folder, args, { ...options, config });
    if (!args.includes('--others')) return output;
    const isListed = (path) => !unlisted.some((old) => `${path}/`.startsWith(`${old}/`));
    return Buffer.from(String(output).split('\0').filter(isListed).join('\0'));
  };
  onTestFinished(() => void Object.defineProperty(Git.prototype, 'bytes', bytes));
  function rename(from, to) {
    cpSync(made.at(from), made.at(to), { recursive: true });
    unlisted.push(from);
  }
  return { ...made, rename };
}

test.each([
  ['readme.md', 'README.MD', ['readme.md > README.MD']],
  ['src', 'SRC', ['src/a.js > SRC/a.js', 'src/deep/b.js > SRC/deep/b.js']],
  ['src/deep', 'src/DEEP', ['src/deep/b.js > src/DEEP/b.js']],
])('%s renamed to %s is a change, where case makes no difference to the disk', async (from, to, expected) => {
  const { take, changes, rename, write } = caseBlindSite();
  const first = await take();
  // A rename moves a file's ctime, so git reports the old name as changed.
  write(files);
  rename(from, to);
  const second = await take();
  expect((await changes(first)).map((file) => `${file.from} > ${file.path}`)).toEqual(expected);
  expect((await take()).tree).toBe(second.tree);
});

test('two names that differ only in case are both held, where the disk has both', async () => {
  const { take, changes, write, at } = site({ files });
  const first = await take();
  write({ 'README.MD': 'Another\n' });
  expect(await changes(first)).toMatchObject([{ path: 'README.MD', status: 'added' }]);
  renameSync(at('src'), at('SRC'));
  expect(await changes(first)).toHaveLength(3);
});

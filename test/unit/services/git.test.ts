import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changesSince, diffSince } from '../../../electron/services/git';
import { commitsSince } from '../../../electron/system/git';
import { scratchFolder } from '../support/scratch';

const since = Date.UTC(2020, 5, 1);

function repository() {
  const folder = scratchFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    EMAIL: 'test@example.invalid',
    GIT_AUTHOR_NAME: 'Test',
    GIT_COMMITTER_NAME: 'Test',
  };
  const git = (...args) => execFileSync('git', args, { cwd: folder, env });
  const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  function commit(subject, year) {
    env.GIT_COMMITTER_DATE = `${year}-01-01T00:00:00Z`;
    git('add', '.');
    git('commit', '--message', subject);
  }
  git('init', '--initial-branch=main');
  return { folder, git, write, commit };
}

test("a run's changes are the committed, the uncommitted and the untracked", async () => {
  const { folder, write, commit } = repository();
  write({ 'a.txt': 'one\n', 'gone.txt': 'x\n', 'logo.png': '\0a', 'big.txt': '' });
  commit('Before', 2020);
  write({ 'a.txt': 'two\n', 'b.txt': 'new\n' });
  commit('During', 2021);
  write({ 'logo.png': '\0b', 'big.txt': 'line\n'.repeat(99_000), '夜 [1].md': 'hello\n\nworld', 'raw.bin': '\0' });
  rmSync(join(folder, 'gone.txt'));

  expect(await commitsSince(folder, since)).toMatchObject([{ subject: 'During', at: Date.UTC(2021, 0) }]);
  const { files, ...counts } = await changesSince(folder, since);
  expect(counts).toEqual({ branch: 'main', ahead: 0, behind: 0, commits: 1, uncommitted: 5, total: 7 });
  const described = await Promise.all(
    files.map(async ({ path, change }) => [path, change, await diffSince(folder, since, path)]),
  );
  expect(described).toEqual([
    ['a.txt', 'modified', { kind: 'text', text: '@@ -1 +1 @@\n-one\n+two' }],
    ['b.txt', 'added', { kind: 'text', text: '@@ -0,0 +1 @@\n+new' }],
    ['big.txt', 'modified', { kind: 'huge' }],
    ['gone.txt', 'deleted', { kind: 'text', text: '@@ -1 +0,0 @@\n-x' }],
    ['logo.png', 'modified', { kind: 'binary' }],
    ['raw.bin', 'untracked', { kind: 'binary' }],
    ['夜 [1].md', 'untracked', { kind: 'text', text: '+hello\n+\n+world' }],
  ]);
});

test("a commit made just before a run, in the same second, is not the run's", async () => {
  const { folder, write, commit } = repository();
  write({ 'a.txt': 'one\n' });
  commit('Just before', 2021);
  const runStart = Date.UTC(2021, 0) + 700;
  expect(await changesSince(folder, runStart)).toMatchObject({ commits: 0 });
  expect(await commitsSince(folder, runStart)).toEqual([]);
});

test('a repository with no commit yet has changes too', async () => {
  const { folder, write, git } = repository();
  write({ 'a.txt': 'one\n' });
  git('add', '.');
  expect(await changesSince(folder, since)).toMatchObject({ commits: 0, files: [{ path: 'a.txt', change: 'added' }] });
  expect(await commitsSince(folder, since)).toEqual([]);
});

test("looking leaves the index alone and runs none of the repository's diff or monitor programs", async () => {
  const { folder, write, git, commit } = repository();
  write({ 'a.txt': 'one\n', 'touched.txt': 'same\n', '.gitattributes': '* diff=own\n' });
  commit('Before', 2020);
  for (const key of ['core.fsmonitor', 'diff.external', 'diff.own.textconv']) git('config', key, 'touch ran #');
  write({ 'a.txt': 'two\n' });
  utimesSync(join(folder, 'touched.txt'), 1000, 1000);
  const index = readFileSync(join(folder, '.git/index'));
  expect((await changesSince(folder, since)).files).toMatchObject([{ path: 'a.txt' }]);
  expect((await diffSince(folder, since, 'a.txt')).text).toContain('+two');
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  expect(readFileSync(join(folder, '.git/index'))).toEqual(index);
});

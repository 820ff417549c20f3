import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readBranch } from '../../../electron/services/git';
import { Git } from '../../../electron/system/git';
import { scratchFolder } from '../support/scratch';

const reader = new Git(Promise.resolve({ PATH: process.env.PATH, GIT_DIR: '/nowhere' }));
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

test("a run's commits and the uncommitted files are counted", async () => {
  const { folder, write, commit } = repository();
  write({ 'a.txt': 'one\n' });
  commit('Before', 2020);
  write({ 'a.txt': 'two\n' });
  commit('During', 2021);
  write({ 'a.txt': 'three\n', '夜 [1].md': 'hello' });
  expect(await reader.commitsSince(folder, since)).toMatchObject([{ subject: 'During', at: Date.UTC(2021, 0) }]);
  expect(await readBranch(reader, folder, since)).toEqual({
    name: 'main',
    ahead: 0,
    behind: 0,
    commits: 1,
    uncommitted: 2,
  });
});

test("a commit made just before a run, in the same second, is not the run's", async () => {
  const { folder, write, commit } = repository();
  write({ 'a.txt': 'one\n' });
  commit('Just before', 2021);
  expect(await reader.commitsSince(folder, Date.UTC(2021, 0) + 700)).toEqual([]);
});

test('a repository with no commit yet has a branch too', async () => {
  const { folder, write } = repository();
  write({ 'a.txt': 'one\n' });
  expect(await readBranch(reader, folder, since)).toMatchObject({ name: 'main', commits: 0, uncommitted: 1 });
});

test("looking leaves the index alone and runs none of the repository's filter or monitor programs", async () => {
  const { folder, write, git, commit } = repository();
  write({ 'a.txt': 'one\n', 'touched.txt': 'same\n', '.gitattributes': '* filter=own\n' });
  commit('Before', 2020);
  for (const key of ['core.fsmonitor', 'filter.own.clean', 'filter.own.process']) git('config', key, 'touch ran #');
  git('config', 'filter.own.required', 'true');
  write({ 'a.txt': 'two\n' });
  utimesSync(join(folder, 'touched.txt'), 1000, 1000);
  const index = readFileSync(join(folder, '.git/index'));
  expect(await readBranch(reader, folder, since)).toMatchObject({ uncommitted: 1 });
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  expect(readFileSync(join(folder, '.git/index'))).toEqual(index);
});

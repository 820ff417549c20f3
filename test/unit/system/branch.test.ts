import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BranchFollower } from '../../../electron/system/branch';
import { Git } from '../../../electron/system/git';
import { scratchFolder } from '../support/scratch';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd,
    stdio: 'pipe',
  });

function follow(folder) {
  const reports = [];
  const follower = new BranchFollower(new Git(Promise.resolve(process.env)), folder, (branch) => reports.push(branch));
  onTestFinished(() => follower.close());
  return { follower, reports, latest: () => expect.poll(() => reports.at(-1), { timeout: 10_000 }) };
}

test('a repository made later is found by a look, and its worktrees are followed unasked', async () => {
  const folder = scratchFolder();
  const main = follow(folder);
  await main.follower.look();
  expect(main.reports).toEqual([]);
  git(folder, 'init', '--initial-branch=main');
  await main.follower.look();
  expect(main.reports).toEqual(['main']);

  git(folder, 'commit', '--allow-empty', '--message=Start');
  git(folder, 'worktree', 'add', '-b', 'side', 'tree');
  const tree = follow(join(folder, 'tree'));
  await tree.follower.look();
  git(join(folder, 'tree'), 'switch', '--create', '夜/fix');
  await tree.latest().toBe('夜/fix');
  git(folder, 'switch', '--detach');
  await main.latest().toBeUndefined();
});

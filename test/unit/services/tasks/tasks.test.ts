import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { reviewOf } from '@core/app/tasks/board';
import { day } from '@core/format';
import { english } from '@core/phrase';
import { expect, test } from 'vitest';
import { reviewService } from '../../../../electron/services/review/service';
import { suggestSetup } from '../../../../electron/services/tasks/setup';
import { Night } from './night';

test('a worktree gets the included files, the set-up and its ports, and only the work is committed', async () => {
  const night = new Night({
    '.gitignore': '.env\nport\ncache\n',
    '.worktreeinclude': '\uFEFF.env\r\nkey\r\n',
    'setup.sh': 'echo $PORT > port',
  });
  for (const name of ['.env', 'cache', 'key', '.claude/settings.local.json']) night.write(name, '{}');
  night.host.settings.set('tasks.setup', 'sh setup.sh', night.project);
  const task = await night.ready('Add 日本 b\n$ echo b > b.txt; touch .bashrc; chmod 444 .bashrc', { budget: '$2' });

  expect(task).toMatchObject({ branch: 'sentinel/t1-add-b', flags: [], result: { size: { files: 1, added: 1 } } });
  const there = (name) => existsSync(join(task.site.worktree, name));
  expect(['.env', '.claude/settings.local.json', 'cache', 'key'].map(there)).toEqual([true, true, false, false]);
  expect(readFileSync(join(task.site.worktree, 'port'), 'utf8')).toBe('20000\n');
  expect(night.git('rev-parse', task.branch)).toBe(task.result.commit);
  const { state, settings } = night.host.runs.get(task.runId);
  expect(state).toMatchObject({
    project: night.project,
    process: { phase: 'exited', options: { permissionMode: 'acceptEdits' } },
  });
  expect(settings).toMatchObject({ 'permit.enabled': true, 'budget.usd': 2 });
  expect((await night.call('task.diskUse')).t1).toBeGreaterThan(0);
});

test('a failure holds back only what depends on it, and a chain merges in order as squashes', async () => {
  const night = new Night();
  await night.add('First\n$ echo one > a.txt; touch bad');
  await night.add('Second\n$ grep -q one a.txt && echo two > a.txt', { after: 't1' });
  await night.until('t1', { state: 'failing', result: { output: 'bad' } });
  await night.until(await night.add('Idle'), { state: 'blocked', note: { text: 'The agent changed nothing.' } });
  expect(await night.task('t2')).toMatchObject({ state: 'queued', wait: 'predecessor' });

  await night.call('task.reply', { id: 't1', text: '$ rm bad' });
  await night.until('t2', { state: 'ready' });
  await expect(night.call('task.merge', { id: 't2' })).rejects.toThrow('Merge that one first');
  await Promise.all(['t1', 't2'].map((id) => night.call('task.merge', { id })));
  expect(night.git('log', '--format=%s')).toBe('Second\nFirst\nStart');
  expect([night.read('a.txt'), night.git('status', '--short')]).toEqual(['two\n', '']);
  await expect(night.call('task.merge', { id: 't1' })).rejects.toThrow('merged already');
});

test('a conflict or a red result changes nothing, and the agent can resolve it', async () => {
  const night = new Night();
  await night.ready('Left\n$ git switch -c astray; touch left; echo left > a.txt');
  await night.ready('Right\n$ touch right');
  await night.ready('Rival\n$ echo rival > a.txt');
  const tip = await night.call('task.merge', { id: 't1' });
  await expect(night.call('task.merge', { id: 't2' })).rejects.toThrow('sh check.sh fails. Nothing was changed.');
  await expect(night.call('task.merge', { id: 't3' })).rejects.toThrow('conflicts with main in a.txt. Nothing was');
  expect([night.git('rev-parse', 'main'), night.git('status', '--short')]).toEqual([tip, '']);

  await night.call('task.retry', { id: 't3' });
  await night.until('t3', { state: 'ready' });
  expect(night.heard.at(-1)).toMatch(/Merge the local branch main[^]*a\.txt$/);
  await night.call('task.reply', { id: 't3', text: '$ git merge main || true' });
  expect(english((await night.until('t3', { state: 'blocked' })).note)).toContain('a.txt is not resolved');
  await night.call('task.reply', { id: 't3', text: '$ echo both > a.txt' });
  await night.until('t3', { state: 'ready', result: { size: { files: 1 } } });
  await night.call('task.merge', { id: 't3', squash: false });
  expect([night.read('a.txt'), night.git('log', '-1', '--format=%p').split(' ').length]).toEqual(['both\n', 2]);
});

test('a merge leaves staged, unstaged and ignored work as it is, and refuses to write over any', async () => {
  const night = new Night({ 'b.txt': 'b\n', '.gitignore': 'local\n' });
  await night.ready('Work\n$ echo task > a.txt; echo task > local; git add -f local');
  night.git('config', 'merge.autoStash', 'true');
  for (const name of ['a.txt', 'local']) {
    night.write(name, 'mine');
    await expect(night.call('task.merge', { id: 't1' })).rejects.toThrow('main was not moved');
    expect([night.read(name), night.git('log', '--format=%s')]).toEqual(['mine', 'Start']);
    night.git('checkout', '.');
  }
  rmSync(join(night.project, 'local'));
  night.write('b.txt', 'staged');
  night.git('add', 'b.txt');
  night.write('b.txt', 'unstaged');
  await night.call('task.merge', { id: 't1' });
  expect([night.read('a.txt'), night.read('b.txt'), night.git('show', ':b.txt')]).toEqual([
    'task\n',
    'unstaged',
    'staged',
  ]);
});

test('a base that was rewritten, or moves during the check, gets only the task’s changes', async () => {
  const night = new Night({
    secret: 'x',
    'check.sh':
      'test ! -e "$HOME/move" || { rm "$HOME/move"; git -C "$SENTINEL_CHECKOUT" commit --allow-empty -m Meanwhile; }',
  });
  await night.ready('One\n$ touch one');
  await night.ready('Two\n$ touch two');
  night.git('rm', 'secret');
  night.git('commit', '--amend', '--message=Clean');
  await expect(night.call('task.merge', { id: 't1', squash: false })).rejects.toThrow('takes a squash');
  writeFileSync(join(night.dir, 'move'), '');
  await night.call('task.merge', { id: 't1' });
  night.git('switch', '--create', 'other');
  await night.call('task.merge', { id: 't2' });
  expect(night.git('log', '--format=%s', 'main')).toBe('Two\nOne\nMeanwhile\nClean');
  expect([night.git('ls-tree', '--name-only', 'main'), night.read('two')]).toEqual([
    'a.txt\ncheck.sh\none\ntwo',
    false,
  ]);
});

test('a discard keeps even uncommitted work for a week, and a timer touches nothing else', async () => {
  const night = new Night();
  await night.add('Never stop\n$ echo half > half.txt');
  await expect.poll(() => night.heard, { timeout: 30_000 }).toHaveLength(1);
  await night.call('task.discard', { id: 't1' });
  const { site } = await night.until('t1', { cleared: 'worktree' });
  expect([existsSync(site.worktree), night.git('branch', '--list', 'sentinel/*')]).toEqual([false, '']);
  await night.call('task.restore', { id: 't1' });
  expect(night.git('show', `${site.branch}:half.txt`)).toBe('half');
  await night.call('task.retry', { id: 't1' });
  await night.until('t1', { state: 'ready' });

  await night.ready('Other\n$ touch other');
  await night.call('task.discard', { id: 't2' });
  await night.until('t2', { cleared: 'worktree' });
  await night.host.close();
  const file = join(night.dir, 'store/tasks.json');
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(/"since": \d+/g, `"since": ${Date.now() - 8 * day}`));
  night.start();
  await expect.poll(() => readFileSync(file, 'utf8'), { timeout: 30_000 }).toContain('"cleared": "all"');
  await expect(night.call('task.restore', { id: 't2' })).rejects.toThrow('over a week ago');
  expect([night.git('for-each-ref', 'refs/*/*/t2*'), existsSync(site.worktree)]).toEqual(['', true]);
});

test('bad input is named, and loses nothing', async () => {
  const night = new Night({ 'setup.sh': 'echo no network; test -e "$HOME/online"' });
  const project = join(night.dir, 'bare');
  mkdirSync(project);
  await expect(night.add('Work', { project })).rejects.toThrow('need a git repository');
  night.git('init', project);
  await expect(night.add('Work', { project })).rejects.toThrow('no commit yet');

  night.host.settings.choose({ 'tasks.setup': 'sh setup.sh', 'verify.command': '' });
  night.git('branch', 'sentinel/t1-work');
  await night.until(await night.add('Work\n$ touch one'), { state: 'blocked', result: { output: 'no network' } });
  await expect(night.call('task.merge', { id: 't1' })).rejects.toThrow('no work yet');
  writeFileSync(join(night.dir, 'online'), '');
  await night.call('task.retry', { id: 't1' });
  const { site } = await night.until('t1', { state: 'ready', flags: ['unchecked'] });

  await night.call('task.reply', { id: 't1', text: '$ touch loose; rm .git' });
  expect(english((await night.until('t1', { state: 'blocked' })).note)).toContain('no longer a worktree');
  await night.call('task.retry', { id: 't1' });
  await night.until('t1', { state: 'blocked' });
  expect(existsSync(join(site.worktree, 'loose'))).toBe(true);

  rmSync(site.worktree, { recursive: true });
  night.git('update-ref', '-d', `refs/heads/${site.branch}`);
  await night.call('task.reply', { id: 't1', text: '$ touch two; rm -r "$PWD"' });
  expect(english((await night.until('t1', { state: 'blocked' })).note)).toContain('worktree was removed');
  night.git('branch', '--move', 'main', 'trunk');
  await expect(night.call('task.merge', { id: 't1' })).rejects.toThrow('The branch main is gone');
  night.git('branch', '--move', 'trunk', 'main');
  await night.call('task.merge', { id: 't1' });
  await night.until('t1', { cleared: 'worktree' });
  expect([night.read('one'), night.git('branch', '--list', 'sentinel/*')]).toEqual(['', 'sentinel/t1-work']);
});

test('a proposal waits for the user, and a pull request goes through gh', async () => {
  const night = new Night({ 'package-lock.json': '{}', 'go.mod': '' });
  expect(suggestSetup(night.project)).toBe('npm ci && go mod download');
  const { runId, branch, result } = await night.ready('--help "me"\n$ touch one');
  const propose = () => night.host.tools.at(-1).call({ text: 'More\n$ touch more' }, night.host.runs.get(runId));
  expect([await propose(), await propose()]).toEqual([expect.stringContaining('t2'), expect.stringContaining('t2')]);

  await expect(night.call('task.pullRequest', { id: 't1' })).rejects.toThrow('gh was not found');
  night.write('../bin/gh', '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/gh.log"; echo https://example.invalid/pull/1');
  chmodSync(join(night.dir, 'bin/gh'), 0o755);
  night.git('init', '--bare', '../remote');
  night.git('remote', 'add', 'origin', '../remote');
  expect(await night.call('task.pullRequest', { id: 't1' })).toBe('https://example.invalid/pull/1');
  expect(night.read('../gh.log')).toContain(`--head=${branch}\n--base=main\n--title=--help "me"\n`);
  expect(night.git('-C', '../remote', 'rev-parse', branch)).toBe(result.commit);

  expect(await night.task('t2')).toMatchObject({ state: 'queued', wait: 'proposal' });
  await night.call('task.accept', { id: 't2' });
  await night.until('t2', { state: 'ready' });
  expect(readdirSync(join(night.dir, 'sentinel-worktrees'))).toHaveLength(2);
});

test("a review's comments send the task back, and stay where it is closed", async () => {
  const night = new Night();
  reviewService(night.host);
  const { id, runId } = await night.ready('Add b\n$ echo b > b.txt');
  const comment = { id: 'c', path: 'b.txt', side: 'new', line: 1, lastLine: 1, quote: ['b'], text: 'More\n$ touch c' };
  night.host.runs.get(runId).dispatch({ type: 'review.comment', comment });
  await night.call('review.send', { runId });
  const task = await night.until(id, { state: 'ready', round: 1, result: { size: { files: 2 } } });
  expect(night.heard.filter((text) => text.includes('Comment: More'))).toHaveLength(1);

  await night.call('task.merge', { id });
  await night.until(id, { cleared: 'worktree' });
  const { files } = await night.call('review.list', { runId, scope: reviewOf(task).query });
  expect(files.map(({ path }) => path)).toEqual(['b.txt', 'c']);
  night.host.runs.get(runId).dispatch({ type: 'review.comment', comment });
  await expect(night.call('review.send', { runId })).rejects.toThrow('merged already');
  expect(night.host.runs.get(runId).state.review.comments).toHaveLength(1);
});

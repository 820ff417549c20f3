import * as fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commitSource } from '../../../electron/services/review/commit-source';
import { outgoing, pushesIn } from '../../../electron/services/review/outgoing';
import { bytesWithoutHunk } from '../../../electron/services/review/revert';
import { hunksOf } from '../../../electron/services/review/source';
import { Git } from '../../../electron/system/git';
import { picture } from '../support/picture';
import { site, visitor } from '../workspace/support';

const gitIn = (home) => new Git(Promise.resolve({ PATH: process.env.PATH, HOME: home }));
const numbered = (count) => Array.from({ length: count }, (_line, index) => `line ${index}`);
const sourceOf = async (workspace, from, to) => ({
  changes: await workspace.describe(visitor, from, to),
  git: (args) => workspace.query(args),
});

describe('reverting', () => {
  test('any hunk is taken back alone, whatever the line endings and the encoding', async () => {
    const { write, take, workspace } = site({ repository: false });
    const edit = fc.constantFrom([], ['caf\xE9'], ['@@ -1 +1 @@', 'x\r@@ -9 +9 @@'], ['']);
    const cases = fc.tuple(fc.tuple(edit, edit, edit), fc.constantFrom('\n', '\r\n'), fc.boolean(), fc.nat(2));
    const property = fc.asyncProperty(cases, async ([edits, ending, isClosed, hunk]) => {
      const text = (applied) => {
        const lines = numbered(41).flatMap((line, at) => (applied.includes(at / 20) ? edits[at / 20] : [line]));
        return Buffer.from(lines.join(ending) + (isClosed ? ending : ''), 'latin1');
      };
      write({ file: text([]) });
      const from = await take();
      write({ file: text([0, 1, 2]) });
      const source = await sourceOf(workspace, from, await take());
      const { bytes } = await bytesWithoutHunk(source, source.changes[0], hunk);
      expect(bytes).toEqual(text([0, 1, 2].filter((other) => other !== hunk)));
    });
    await fc.assert(property, { seed: 7, numRuns: 15 });
  });

  test('a hunk keeps the permissions and the new name, and can be undone', async () => {
    const { at, write, read, take, workspace } = site({ files: { old: 'a\n' } });
    const from = await take();
    fs.renameSync(at('old'), at('夜 *'));
    write({ '夜 *': 'b\n' });
    fs.chmodSync(at('夜 *'), 0o750);
    const [to, paths] = [await take(), ['夜 *']];
    const { undo } = await workspace.revert(visitor, { from, to, paths, bytes: Buffer.from('c\r\nd') });
    expect([read('夜 *'), fs.statSync(at('夜 *')).mode & 0o777, fs.existsSync(at('old'))]).toEqual([
      'c\r\nd',
      0o750,
      false,
    ]);
    await workspace.revert(visitor, { from: undo, to: await take(), paths });
    expect(read('夜 *')).toBe('b\n');
  });

  test('added, deleted, renamed and re-moded files go back, and no other', async () => {
    const { folder, at, write, remove, take, workspace } = site({
      repository: false,
      files: { gone: '1', old: '2', key: '3' },
    });
    fs.chmodSync(at('key'), 0o600);
    const from = await take();
    write({ other: 'stays' });
    const wanted = picture(folder);
    write({ 'deep/added': '4' });
    remove('gone');
    fs.renameSync(at('old'), at('new'));
    fs.chmodSync(at('key'), 0o644);
    await workspace.revert(visitor, { from, to: await take(), paths: ['deep/added', 'gone', 'old', 'new', 'key'] });
    expect(picture(folder)).toEqual(wanted);
  });

  test.each([undefined, Buffer.from('part')])('a file that has changed since is refused', async (bytes) => {
    const { write, read, take, workspace } = site({ files: { a: '1' } });
    const from = await take();
    write({ a: '2' });
    const to = await take();
    write({ a: '3' });
    await expect(workspace.revert(visitor, { from, to, paths: ['a'], bytes })).rejects.toThrow('a has changed since');
    expect(read('a')).toBe('3');
  });

  test("a folder that has taken a deleted file's place is left", async () => {
    const { write, read, remove, take, workspace } = site({ files: { a: '1' } });
    const from = await take();
    remove('a');
    write({ 'a/b': '2' });
    expect(await workspace.revert(visitor, { from, to: await take(), paths: ['a'] })).toMatchObject({ left: ['a'] });
    expect(read('a/b')).toBe('2');
  });

  test('no part of an ignored file is read', async () => {
    const { write, take, workspace } = site({ files: { '.gitignore': '.env\n', '.env': 'KEY=1\n' } });
    const from = await take();
    write({ '.env': 'KEY=2\n' });
    const source = await sourceOf(workspace, from, await take());
    await expect(bytesWithoutHunk(source, source.changes[0], 0)).rejects.toThrow('as a whole');
  });
});

describe('commits', () => {
  test('a first commit, a range and a branch, from any folder of the repository', async () => {
    const { home, at, git, write, commit } = site({ files: { a: '1\n\n', 'sub/old': numbered(9).join('\n') } });
    const base = git('rev-parse', 'HEAD').trim();
    git('config', 'diff.external', 'false');
    git('mv', 'sub/old', 'sub/new');
    commit();
    write({ a: '2\n\n', logo: '\0', log: 'x\n'.repeat(600_000) });
    commit();
    const open = (...names) => commitSource(gitIn(home), at('sub'), ...names);
    const listed = async (...names) => (await open(...names)).changes.map(({ file }) => file);
    expect((await listed(base)).map(({ status }) => status)).toEqual(['added', 'added']);
    expect(await listed('main')).toHaveLength(3);
    expect(await listed('main', base)).toEqual([
      { path: 'a', status: 'modified', added: 1, removed: 1 },
      { path: 'log', status: 'added', withheld: 'huge' },
      { path: 'logo', status: 'added', withheld: 'binary' },
      { path: 'sub/new', from: 'sub/old', status: 'renamed', added: 0, removed: 0 },
    ]);
    const source = await open('main');
    expect(await hunksOf(source, source.changes[0].difference)).toBe('@@ -1,2 +1,2 @@\n-1\n+2\n \n');
    await expect(open('--output=x')).rejects.toThrow('no commit named');
  });

  test('a push lists what its target lacks', async () => {
    const { top, folder, home, git, commit } = site();
    git('init', '--bare', `${top}/remote`);
    git('remote', 'add', 'origin', `${top}/remote`);
    git('push', '--set-upstream', 'origin', 'main');
    git('switch', '--create', 'topic');
    commit();
    git('push', 'origin', 'topic');
    commit();
    const of = (command) => outgoing(gitIn(home), pushesIn(command, folder)[0]);
    expect(await of('git push')).toMatchObject([{ branch: 'topic', target: 'origin/topic', count: 1, mayGrow: false }]);
    expect(await of('git push origin HEAD:main 2>&1 | tail')).toMatchObject([{ target: 'origin/main', count: 2 }]);
    expect(await of('git push 2>/dev/null')).toMatchObject([{ target: 'origin/topic' }]);
    expect(await of('git push ../elsewhere')).toEqual([]);
    const committing = `git commit -m "$(cat <<'EOF'\nLet users push\nEOF\n)" && git push`;
    expect(await of(committing)).toMatchObject([{ count: 1, mayGrow: true }]);
    expect(await of('git push -u origin topic:fresh')).toMatchObject([{ count: 1, commits: [{ subject: 'Work' }] }]);
    expect(await of('git commit -m x\ngit push -f origin main:topic')).toMatchObject([
      { count: 0, behind: 1, mayGrow: true },
    ]);
  });

  test.each(['git push --all', 'git push origin :old', 'git push origin $B', 'echo "git push"', 'git -c a=b push'])(
    'nothing is claimed for %s',
    (command) => expect(pushesIn(command, '/app')).toEqual([]),
  );

  test('a push follows cd and -C', () => {
    expect(pushesIn('cd a && git -C "b c" push', '/app')).toMatchObject([{ folder: '/app/a/b c' }]);
  });
});

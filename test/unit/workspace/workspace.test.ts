import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { english } from '@core/phrase';
import { describe, expect, test, vi } from 'vitest';
import { picture } from '../support/picture';
import { site, visitor } from './support';

vi.setConfig({ testTimeout: 30_000 });
const megabytes = (count) => Buffer.alloc(count * 1024 * 1024, 'x');

describe('capture', () => {
  test("leaves the user's repository as it is, and runs none of its programs", async () => {
    const { folder, at, git, write, take, restore, changes, read } = site({ files: { 'a.txt': 'one\r\n' } });
    for (const key of ['core.fsmonitor', 'filter.own.clean', 'filter.own.smudge', 'diff.own.textconv'])
      git('config', '--global', key, `touch '${at('ran')}' #`);
    write({ '.gitattributes': '* filter=own diff=own text\n', '.gitignore': '.env\n', '.env': 'x' });
    const repository = picture(join(folder, '.git'));
    const first = await take();
    write({ 'a.txt': 'two\n' });
    expect(await changes(first)).toEqual([{ path: 'a.txt', status: 'modified', added: 1, removed: 1 }]);
    await restore(first);
    expect(read('a.txt')).toBe('one\r\n');
    expect(fs.existsSync(at('ran'))).toBe(false);
    expect(picture(join(folder, '.git'))).toEqual(repository);
  });

  test('lists what it does not hold, and holds what is tracked though ignored', async () => {
    const { at, git, write, take, workspace, remove, restore, read } = site({
      files: { '.gitignore': 'dist\n*.db\nout\n' },
    });
    write({
      'dist/a.js': '',
      'big.db': megabytes(2),
      'film.mp4': megabytes(26),
      'lib/.git/HEAD': '',
      'out/deep/kept': 'kept',
    });
    git('add', '--force', 'out/deep/kept');
    fs.writeFileSync(Buffer.concat([Buffer.from(at('bad')), Buffer.from([0xff])]), '');
    const first = await take();
    expect(await workspace.gaps(first)).toEqual([
      { path: 'bad\uFFFD', why: 'unreadable' },
      { path: 'big.db', why: 'ignored' },
      { path: 'dist/', why: 'ignored' },
      { path: 'film.mp4', why: 'huge' },
      { path: 'lib/', why: 'repository' },
    ]);
    remove('out');
    await restore(first);
    expect(read('out/deep/kept')).toBe('kept');
  });

  test('sees an edit that keeps the size and puts the time back', async () => {
    const { at, write, take } = site({ repository: false });
    const trees = new Set();
    for (const text of ['one', 'two', 'six', 'ten']) {
      write({ a: text });
      fs.utimesSync(at('a'), 1000, 1000);
      trees.add((await take()).tree);
    }
    expect(trees.size).toBe(4);
  });

  test("skips the sandbox's placeholders, but not real files of those names", async () => {
    const { write, take, changes } = site();
    const first = await take();
    write({ '.bashrc': '', '.idea': '', '.gitmodules': '', '.claude/settings.json': '', '.mcp.json': '{}' });
    expect(await changes(first)).toMatchObject([{ path: '.mcp.json' }]);
  });

  test('works in a sparse, linked worktree and in one folder of a larger repository', async () => {
    const files = { '.gitignore': '*.key\n', 'app/a': '1', 'other/b': '1' };
    const { top, git, open, at, write, read } = site({ files });
    git('worktree', 'add', '../linked');
    git('-C', '../linked', 'sparse-checkout', 'set', 'app');
    for (const [index, folder] of [join(top, 'linked'), at('app')].entries()) {
      const workspace = open(folder, join(top, `store${index}`));
      const { checkpoint } = await workspace.take(visitor, 'start');
      fs.writeFileSync(join(folder, 'my.key'), 'secret');
      write({ 'other/b': 'their work' });
      const changes = await workspace.changes(visitor, checkpoint, await workspace.now(visitor));
      expect(changes).toEqual([{ path: 'my.key', status: 'added', withheld: 'ignored' }]);
      expect(await workspace.restore(visitor, checkpoint)).toMatchObject({ write: [], remove: ['my.key'] });
      expect(read('other/b')).toBe('their work');
    }
    expect(fs.existsSync(join(top, 'linked/.git'))).toBe(true);
  });

  test('refuses home, what is above it and a missing git, and leaves its own store out', async () => {
    const { home, top, open, at, folder } = site();
    for (const place of [home, top, '/'])
      await expect(open(place).take(visitor, 'start')).rejects.toThrow(/home folder/);
    await expect(site({ env: { PATH: '' } }).take()).rejects.toThrow(/Git was not found/);
    const around = open(folder, at('store'));
    const { checkpoint } = await around.take(visitor, 'start');
    expect(await around.gaps(checkpoint)).toEqual([{ path: 'store/', why: 'outside' }]);
  });

  test('mends a damaged index, a stale lock and a deleted store', async () => {
    const { store, write, take, restore, read, workspace } = site({ files: { a: 'one' } });
    const first = await take();
    for (const name of ['index', 'index.lock', 'HEAD']) fs.writeFileSync(join(store, 'git', name), 'rubbish');
    write({ a: 'two' });
    await restore(first);
    expect(read('a')).toBe('one');
    fs.rmSync(store, { recursive: true });
    const fresh = await take();
    expect(workspace.checkpoints('run1')).toEqual([fresh]);
  });
});

describe('changes', () => {
  test("come with renames and contents, but without the user's earlier edits, the notes or any secret", async () => {
    const story = 'once\nupon\na\ntime\n';
    const { write, take, workspace, remove } = site({
      files: { '.gitignore': '.env\n', old: story, a: '1\n', mine: '' },
    });
    write({ mine: 'earlier', '.env': 'KEY=1\n' });
    const first = await take();
    write({ new: story, a: '2\n', '.env': 'KEY=2\n', 'NOTES.md': 'notes', logo: '\0', log: megabytes(2) });
    for (const path of ['old', '.gitignore']) remove(path);
    const second = await take();
    const paths = (await workspace.changes(visitor, first, second)).map(({ path }) => path);
    expect(await workspace.contents(first, second, paths)).toEqual([
      { path: '.env', status: 'modified', withheld: 'ignored' },
      { path: '.gitignore', status: 'deleted', added: 0, removed: 1, oldText: '.env\n' },
      { path: 'a', status: 'modified', added: 1, removed: 1, oldText: '1\n', newText: '2\n' },
      { path: 'log', status: 'added', withheld: 'huge' },
      { path: 'logo', status: 'added', withheld: 'binary' },
      { path: 'new', status: 'renamed', from: 'old', added: 0, removed: 0, oldText: story, newText: story },
    ]);
    expect(await workspace.patch(first, second, 'a')).toBe('@@ -1 +1 @@\n-1\n+2');
    expect(await workspace.patch(first, second, '.gitignore')).toBe('@@ -1 +0,0 @@\n-.env');
    write({ '.env': 'KEY=3\n' });
    expect(await workspace.patch(second, await take(), '.env')).toBeUndefined();
  });

  test('a file that is ignored later, or moved out of an ignored name, is not shown either', async () => {
    const { at, write, take, workspace } = site({ files: { '.gitignore': '.env\n' } });
    write({ '.env': 'KEY=1\n' });
    const first = await take();
    write({ token: 'secret' });
    fs.renameSync(at('.env'), at('moved'));
    const second = await take();
    write({ '.git/info/exclude': 'token\n' });
    for (const renames of [true, false]) {
      const files = await workspace.changes(visitor, first, second, { renames });
      expect(files.find(({ path }) => path === 'token').withheld).toBe('ignored');
    }
    expect(await workspace.contents(first, second, ['moved'])).toEqual([
      { path: 'moved', from: '.env', status: 'renamed', withheld: 'ignored' },
    ]);
  });

  test('the same files have the same tree, and add no checkpoint', async () => {
    const { write, take, workspace } = site({ files: { a: '1' } });
    const first = await take();
    write({ a: '2' });
    await take();
    write({ a: '1' });
    expect((await take()).tree).toBe(first.tree);
    for (const reason of ['tools', 'turn', 'prompt', 'handoff']) await take(reason);
    expect(workspace.checkpoints('run1').map(({ reason }) => reason)).toEqual(['start', 'tools', 'turn', 'handoff']);
  });
});

describe('restore', () => {
  test('deletes nothing that the target did not look at, when the ignore rules have changed', async () => {
    const { write, take, restore, read, changes } = site({ files: { '.gitignore': 'data/\n' } });
    write({ 'data/precious': 'old' });
    const first = await take();
    write({ '.gitignore': 'results/\n', 'results/precious': 'new' });
    expect(await changes(first)).toMatchObject([{ path: '.gitignore' }]);
    expect(await restore(first)).toMatchObject({ write: ['.gitignore'], remove: [] });
    expect([read('data/precious'), read('results/precious')]).toEqual(['old', 'new']);
  });

  test('overwrites nothing that it could not hold first', async () => {
    const { at, write, take, restore, read } = site({ files: { log: 'short', a: '1' } });
    const first = await take();
    write({ log: megabytes(26), a: '2' });
    expect(await restore(first)).toMatchObject({ write: ['a'], left: ['log'] });
    expect([fs.statSync(at('log')).size, read('a')]).toEqual([26 * 1024 * 1024, '1']);
  });

  test('takes chosen paths, never writes through a link, spares the notes and tells of a moved HEAD', async () => {
    const { at, home, write, take, restore, read, commit, remove, workspace } = site({
      files: { 'src/a': '1', b: '1' },
    });
    const first = await take();
    write({ b: '2', 'NOTES.md': 'notes' });
    remove('src');
    fs.symlinkSync(home, at('src'));
    commit();
    expect(await restore(first, ['src/a'])).toMatchObject({ write: [], left: ['src/a'], headMoved: true });
    expect(fs.existsSync(join(home, 'a'))).toBe(false);
    await restore(first, ['src']);
    expect([read('src/a'), read('b')]).toEqual(['1', '2']);
    expect(await workspace.preview(visitor, first)).toMatchObject({ write: ['b'], remove: [] });
    await expect(restore(first, ['typo'])).rejects.toThrow(/holds nothing at typo/);
  });

  test("brings back a private folder's mode", async () => {
    const { at, take, restore, remove } = site({ files: { 'keys/a': '1' } });
    fs.chmodSync(at('keys'), 0o700);
    const first = await take();
    remove('keys');
    await restore(first);
    expect(fs.statSync(at('keys')).mode & 0o777).toBe(0o700);
  });

  test('touches nothing when a stored file is missing', async () => {
    const { store, git, write, take, restore, read } = site({ files: { a: 'one' } });
    const first = await take();
    const blob = git('hash-object', 'a').trim();
    write({ a: 'two', b: 'new' });
    fs.rmSync(join(store, 'git/objects', blob.slice(0, 2), blob.slice(2)));
    await expect(restore(first)).rejects.toThrow(/Nothing was restored/);
    expect([read('a'), read('b')]).toEqual(['two', 'new']);
  });

  test('cut short, it has lost nothing', async () => {
    const { folder, open, write, take, restore, read } = site({ repository: false, files: { a: 'one' } });
    const first = await take();
    write({ a: 'two', b: 'new' });
    const before = picture(folder);
    const { ObjectStore } = await import('../../../electron/workspace/object-store');
    const reading = vi.spyOn(ObjectStore.prototype, 'read').mockRejectedValue(new Error('cut short'));
    await expect(restore(first)).rejects.toThrow('cut short');
    reading.mockRestore();
    expect(() => read('b')).toThrow(/ENOENT/);
    const afterRestart = open();
    await afterRestart.restore(visitor, afterRestart.checkpoints('run1').at(-1));
    expect(picture(folder)).toEqual(before);
  });
});

describe('cover', () => {
  test('holds what is new first, and names all that a deletion would still lose', async () => {
    const { at, home, folder, write, workspace, take, remove, restore, read } = site({
      files: { '.gitignore': 'cache/\n' },
    });
    await take();
    write({ 'src/new': 'work', 'lib/a': '', 'lib/cache/x': '' });
    fs.symlinkSync(home, at('link'));
    const gapsOf = async (...paths) => (await workspace.cover(visitor, paths)).gaps;
    const { gaps, taken } = await workspace.cover(visitor, [at('src'), at('link'), at('absent')]);
    expect(gaps).toEqual([]);
    expect(await gapsOf(at('lib'), at('lib/cache/x'), at('link/'), at('link/.gitconfig'), 'src')).toEqual([
      { path: at('lib/cache/'), why: 'ignored' },
      { path: at('lib/cache/x'), why: 'ignored' },
      { path: at('link/'), why: 'outside' },
      { path: at('link/.gitconfig'), why: 'outside' },
      { path: 'src', why: 'outside' },
    ]);
    expect(await gapsOf(folder)).toContainEqual({ path: at('.git/'), why: 'repository' });
    remove('src');
    await restore(taken.checkpoint);
    expect(read('src/new')).toBe('work');
  });

  test('after a failed capture nothing counts as held', async () => {
    const { at, write, workspace, take } = site({ files: { a: '1' } });
    await take();
    write({ b: megabytes(2) });
    const { gaps, failure } = await workspace.cover({ ...visitor, maxBytes: 1024 * 1024 }, [at('a')]);
    expect(gaps).toEqual([{ path: at('a'), why: 'failed' }]);
    expect(english(failure)).toMatch(/more room/);
  });
});

describe('room', () => {
  test('at the cap the oldest make way, but never the first', async () => {
    const { write, workspace, restore, read } = site({ files: { a: 'first' } });
    const capped = { ...visitor, maxBytes: 3_800_000 };
    const { checkpoint: first } = await workspace.take(capped, 'start');
    for (let round = 0; round < 6; round++) {
      write({ a: randomBytes(1_000_000) });
      await workspace.take(capped, 'tools');
    }
    expect(workspace.checkpoints('run1').length).toBeLessThanOrEqual(4);
    await restore(first);
    expect(read('a')).toBe('first');
  });

  test("a run's copies go with it, and the store goes with the last run", async () => {
    const { store, git, write, take, workspace, restore, read } = site({ files: { a: 'mine' } });
    const first = await take();
    write({ a: 'theirs' });
    const blob = git('hash-object', 'a').trim();
    const copy = join(store, 'git/objects', blob.slice(0, 2), blob.slice(2));
    await workspace.take({ ...visitor, runId: 'run2' }, 'start');
    await restore(first);
    const { undo } = await restore(first);
    await workspace.take({ ...visitor, runId: 'run3' }, 'start');
    expect(fs.existsSync(copy)).toBe(true);
    await workspace.tidy((runId) => runId === 'run3');
    expect(fs.existsSync(copy)).toBe(false);
    write({ a: 'later' });
    await restore(undo);
    expect(read('a')).toBe('mine');
    await workspace.tidy(() => false);
    expect(fs.existsSync(store)).toBe(false);
  });
});

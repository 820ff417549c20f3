import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { Git } from '../../../electron/system/git';
import { Workspace } from '../../../electron/workspace/workspace';
import { scratchFolder } from '../support/scratch';

export const visitor = { runId: 'run1', maxBytes: 1024 ** 3, notesFile: 'NOTES.md' };

/** A project, a home and a store, side by side in a scratch folder. */
export function site({ repository = true, files = {}, env: extra = {} } = {}) {
  const top = scratchFolder();
  const [folder, home, store] = ['project', 'home', 'store'].map((name) => join(top, name));
  for (const path of [folder, home]) fs.mkdirSync(path);
  fs.writeFileSync(join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (...args) => execFileSync('git', args, { cwd: folder, env, stdio: 'pipe' }).toString();
  const at = (path) => join(folder, path);
  function write(contents) {
    for (const [path, text] of Object.entries(contents)) {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      fs.writeFileSync(at(path), text);
    }
  }
  function commit() {
    git('add', '.');
    git('commit', '--allow-empty', '--message=Work');
  }
  const open = (where = folder, path = store) =>
    new Workspace(where, path, {
      git: new Git(Promise.resolve({ ...env, ...extra })),
      reporter: { report() {}, clear() {} },
      sentinelHome: path,
      userHome: home,
    });
  write(files);
  if (repository) {
    git('init', '--initial-branch=main');
    commit();
  }
  const workspace = open();
  return {
    top,
    folder,
    home,
    store,
    git,
    at,
    write,
    commit,
    open,
    workspace,
    read: (path) => fs.readFileSync(at(path), 'utf8'),
    remove: (path) => fs.rmSync(at(path), { recursive: true, force: true }),
    take: async (reason = 'tools') => (await workspace.take(visitor, reason)).checkpoint,
    restore: (checkpoint, paths) => workspace.restore(visitor, checkpoint, paths),
    changes: async (from) => workspace.changes(visitor, from, await workspace.now(visitor)),
  };
}

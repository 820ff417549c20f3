import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { condaElectron } from '../../scripts/lib/conda-electron.mjs';
import { test as base, expect, say, Sentinel, wholeText, write } from '../support';

const commands: Record<string, string> = JSON.parse(process.env.INSTALLED_COMMANDS ?? '{}');
const isWindows = process.platform === 'win32';

/** The arguments of each line in the README's block of `sentinel` commands. */
function readmeCommands() {
  const [, block = ''] = /^```sh\r?\n(sentinel [^`]*)```/m.exec(readFileSync('README.md', 'utf8')) ?? [];
  return [...block.matchAll(/^sentinel ([^#\n]*)/gm)].map(([, words]) => words.trim().split(' '));
}

for (const [source, command] of Object.entries(commands)) {
  const test = base.extend<{ installed: Sentinel }>({
    installed: async ({ sandbox }, provide, testInfo) => {
      // Each install must find Electron by itself, and the deb must do without Node.
      delete sandbox.env.ELECTRON_OVERRIDE_DIST_PATH;
      sandbox.env.XDG_CACHE_HOME = dirname(dirname(condaElectron.folder));
      rmSync(join(sandbox.bin, 'sentinel'), { force: true });
      if (source === 'deb') {
        rmSync(join(sandbox.bin, 'node'));
        writeFileSync(join(sandbox.bin, 'node'), '#!/bin/sh\nexit 127\n', { mode: 0o755 });
      }
      if (isWindows) {
        // Windows looks for these under USERPROFILE, which is the sandbox's home.
        for (const [name, folder] of Object.entries({ APPDATA: 'Roaming', LOCALAPPDATA: 'Local' })) {
          sandbox.env[name] = join(sandbox.home, 'AppData', folder);
          mkdirSync(sandbox.env[name], { recursive: true });
        }
      }
      // Node starts no batch file by itself.
      const sentinel = new Sentinel(sandbox, isWindows ? ['cmd.exe', '/d', '/c', 'call', command] : [command]);
      await provide(sentinel);
      if (testInfo.status !== testInfo.expectedStatus) console.log(await sentinel.diagnostics());
      await sentinel.dispose();
    },
  });

  test(`installed from the ${source}, Sentinel hands off`, async ({ installed, model, sandbox }) => {
    const notes = '# Handoff\n\n## Done\nStep one is finished and checked.\n\n## Next\nCarry on with step two.\n';
    model.reply(
      say('Step one is finished.', { tokens: 300_000 }),
      write(join(sandbox.project(), 'NEXT_SESSION_PROMPT.md'), notes),
      'The notes are written.',
    );
    const id = await installed.open({ prompt: 'Work through the steps.' });
    await expect.poll(() => installed.status(id), { timeout: 90_000 }).toMatchObject({ handoffs: 1 });
    const fresh = await model.waitFor('Carry on with step two.');
    expect(wholeText(fresh)).not.toContain('The notes are written.');
  });

  test(`installed from the ${source}, the README's commands bring a task to its review`, async ({
    installed,
    model,
    sandbox,
  }) => {
    const shop = sandbox.project('shop', { 'TODO.md': '- [ ] Greet\n' });
    // Where 7am is hours away.
    sandbox.env.TZ = new Date().getUTCHours() < 9 ? 'Asia/Tokyo' : 'UTC';
    model.reply(write(join(sandbox.home, 'sentinel-worktrees', 'shop-t1-greet', 'hello.txt'), 'Hello\n'), 'Done.');

    const printed = [];
    for (const args of readmeCommands()) {
      const { stdout, stderr, code } = await installed.cliWith({ cwd: shop }, ...args);
      expect(code, stderr).toBe(0);
      printed.push({ stdout: stdout.trim(), stderr: stderr.trim() });
    }
    expect(printed).toEqual([
      { stdout: expect.stringMatching(/begun: until 07:00 .* up to \$40\.00[^]*No check is set/), stderr: '' },
      { stdout: 't1', stderr: expect.stringMatching(/^Added 1\./) },
    ]);

    const tasks = async () => JSON.parse(await installed.output('tasks', '--json')).tasks;
    await expect
      .poll(tasks, { timeout: 90_000 })
      .toMatchObject([{ title: 'Greet', state: 'ready', flags: ['unchecked'] }]);
    const [{ branch }] = await tasks();
    expect(sandbox.git(shop, 'show', `${branch}:hello.txt`)).toBe('Hello');
    expect(sandbox.git(shop, 'status', '--porcelain')).toBe('');
  });

  test(`installed from the ${source}, serve hosts a run with no display`, async ({ installed, model, sandbox }) => {
    delete sandbox.env.DISPLAY;
    delete sandbox.env.WAYLAND_DISPLAY;
    const project = sandbox.project();
    const serving = installed.cli('serve');
    await expect.poll(() => existsSync(join(sandbox.sentinelHome, 'control.json'))).toBe(true);

    const id = await installed.open({ project, prompt: 'Say hello.' });
    await model.waitFor('Say hello.');
    await expect.poll(() => installed.output('status')).toMatch(new RegExp(`${id} .*idle`));

    await installed.output('quit');
    expect(await serving).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('Serving') });
  });
}

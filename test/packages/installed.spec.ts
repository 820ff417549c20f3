import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { condaElectron } from '../../scripts/lib/conda-electron.mjs';
import { expect, say, Sentinel, test, wholeText, write } from '../support';

const commands: Record<string, string> = JSON.parse(process.env.INSTALLED_COMMANDS ?? '{}');

for (const [source, command] of Object.entries(commands)) {
  test(`installed from the ${source}, Sentinel hands off`, async ({ model, sandbox }) => {
    // Each install must find Electron by itself, and the deb must do without Node.
    delete sandbox.env.ELECTRON_OVERRIDE_DIST_PATH;
    sandbox.env.XDG_CACHE_HOME = dirname(dirname(condaElectron.folder));
    rmSync(join(sandbox.bin, 'sentinel'), { force: true });
    if (source === 'deb') {
      rmSync(join(sandbox.bin, 'node'));
      writeFileSync(join(sandbox.bin, 'node'), '#!/bin/sh\nexit 127\n', { mode: 0o755 });
    }
    const isWindows = process.platform === 'win32';
    if (isWindows) {
      // Windows looks for these under USERPROFILE, which is the sandbox's home.
      for (const [name, folder] of Object.entries({ APPDATA: 'Roaming', LOCALAPPDATA: 'Local' })) {
        sandbox.env[name] = join(sandbox.home, 'AppData', folder);
        mkdirSync(sandbox.env[name], { recursive: true });
      }
    }

    const notes = '# Handoff\n\n## Done\nStep one is finished and checked.\n\n## Next\nCarry on with step two.\n';
    model.reply(
      say('Step one is finished.', { tokens: 300_000 }),
      write(join(sandbox.project(), 'NEXT_SESSION_PROMPT.md'), notes),
      'The notes are written.',
    );
    // Node starts no batch file by itself.
    const sentinel = new Sentinel(sandbox, isWindows ? ['cmd.exe', '/d', '/c', 'call', command] : [command]);
    try {
      const id = await sentinel.open({ prompt: 'Work through the steps.' });
      await expect.poll(() => sentinel.status(id), { timeout: 90_000 }).toMatchObject({ handoffs: 1 });
      const fresh = await model.waitFor('Carry on with step two.');
      expect(wholeText(fresh)).not.toContain('The notes are written.');
    } catch (error) {
      console.log(await sentinel.diagnostics());
      throw error;
    } finally {
      await sentinel.dispose();
    }
  });
}

import { join } from 'node:path';
import { build } from './checkout.mjs';
import { condaElectron } from './conda-electron.mjs';
import { setUpElectron } from './electron.mjs';
import { packageRoot, run, say, tool } from './process.mjs';

/**
 * Builds this system's packages into dist/.
 * @param {string[]} args For electron-builder.
 */
export function buildPackages(args) {
  build();
  const command = [...tool('electron-builder'), '--publish', 'never', ...args];
  if (setUpElectron() === condaElectron.folder) {
    say('Leaving out the AppImage, whose tools come from the same place as Electron');
    command.push(
      '--linux',
      'deb',
      `-c.electronDist=${condaElectron.folder}`,
      `-c.electronVersion=${condaElectron.version}`,
    );
  }
  run(command, { env: { CUSTOM_FPM_PATH: join(packageRoot, 'scripts/fpm-with-dpkg.mjs'), ...process.env } });
}

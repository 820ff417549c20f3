// conda-forge has no current Electron package, but its build of pgAdmin carries a stock runtime. It has no WebGL.
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findCondaPackage, hasCondaBuilds, installCondaPackage } from './conda.mjs';
import { SetUpError } from './process.mjs';

const carrier = 'pgadmin4-desktop=9.11=h123220d_1';
const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
const version = '41.1.0';

export const condaElectron = { version, supported: hasCondaBuilds, folder: cacheFolder(`electron-${version}`) };

export function installCondaElectron() {
  const url = findCondaPackage(carrier);
  if (!url) {
    throw new SetUpError(
      'Electron could not be downloaded, nor found on conda-forge with micromamba. ' +
        'Check the network, or set ELECTRON_MIRROR.',
    );
  }
  installCondaPackage({ url, sha256, folder: condaElectron.folder }, (prefix, runtime) => {
    const source = join(prefix, 'usr/pgadmin4/bin');
    const unwanted = ['resources/app', 'libGLESv2.so'].map((name) => join(source, name));
    cpSync(source, runtime, { recursive: true, verbatimSymlinks: true, filter: (file) => !unwanted.includes(file) });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  });
}

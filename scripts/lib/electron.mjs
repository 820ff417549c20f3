import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { condaElectron, installCondaElectron } from './conda-electron.mjs';
import { electronLibraries, requireDebianPackages } from './debian.mjs';
import { isRoot, packageRoot, say, SetUpError } from './process.mjs';

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const executables = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };

/** @param {string} folder */
const executableIn = (folder) => join(folder, executables[process.platform] ?? 'electron');

const electronPackage = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const ownDownload = () => join(electronPackage(), 'dist');

/** The folder of a runtime that is already here. A cached conda-forge one also records that the download failed. */
function findRuntime() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  return override || [ownDownload(), condaElectron.folder].find((folder) => existsSync(executableIn(folder)));
}

function fetchRuntime() {
  say('Downloading Electron');
  const download = spawnSync(process.execPath, [join(electronPackage(), 'install.js')], { encoding: 'utf8' });
  if (download.status === 0) return ownDownload();
  if (!condaElectron.supported) throw new SetUpError(`Electron could not be downloaded:\n${download.stderr}`);
  installCondaElectron();
  return condaElectron.folder;
}

/** Makes Electron ready to run, and returns its folder. */
export function setUpElectron() {
  requireDebianPackages(electronLibraries);
  const folder = findRuntime() ?? fetchRuntime();
  if (folder === condaElectron.folder && !process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    say(
      `Electron's download was out of reach: using ${condaElectron.version} from conda-forge (delete ${folder} to retry)`,
    );
  }
  return folder;
}

/** The folder of the Electron runtime, set up on first use. */
export const electronFolder = () => findRuntime() ?? setUpElectron();

/**
 * The command line that starts an app. Chromium refuses to run its sandbox as root.
 * @returns {[string, ...string[]]}
 */
export function launchCommand(appPath = packageRoot) {
  return [executableIn(electronFolder()), ...(isRoot ? ['--no-sandbox'] : []), appPath];
}

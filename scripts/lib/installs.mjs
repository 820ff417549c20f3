import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildPackages } from './package.mjs';
import { isRoot, packageRoot, readJson, run, SetUpError } from './process.mjs';

/**
 * @param {string} folder
 * @param {string} ending
 */
const fileIn = (folder, ending) => join(folder, readdirSync(folder).find((name) => name.endsWith(ending)) ?? ending);

/**
 * @param {string} prefix
 * @param {string} source
 */
function installWithNpm(prefix, source) {
  run(['npm', 'install', '--prefix', prefix, '--no-audit', '--no-fund', source], { cwd: tmpdir() });
  return join(prefix, 'node_modules/.bin/sentinel');
}

/**
 * Installs Sentinel in each way that a user can, and removes it all again after `check`.
 * @param {(commands: Record<string, string>) => void} check Gets the path of each installed `sentinel` command.
 */
export function withInstalls(check) {
  if (process.platform !== 'linux' || !isRoot)
    throw new SetUpError('Installing the deb needs root on Debian or Ubuntu.');
  const work = mkdtempSync(join(tmpdir(), 'sentinel-installs-'));
  try {
    buildPackages([`-c.directories.output=${work}`]);
    run(['npm', 'pack', '--loglevel=warn', '--pack-destination', work]);
    const tarball = installWithNpm(join(work, 'tarball'), fileIn(work, '.tgz'));
    const git = installWithNpm(join(work, 'git'), `git+${pathToFileURL(packageRoot).href}`);
    run(['apt-get', 'install', '--yes', '-qq', '--no-install-recommends', fileIn(work, '.deb')]);
    try {
      check({ deb: '/usr/bin/sentinel', tarball, git });
    } finally {
      run(['dpkg', '--purge', readJson(join(packageRoot, 'package.json')).name]);
    }
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

import { spawnSync } from 'node:child_process';
import { isRoot, run, say, SetUpError, toStderr } from './process.mjs';

export const electronLibraries = [
  ...'libgtk-3-0 libnss3 libgbm1 libxss1 libxtst6 libnotify4'.split(' '),
  // Where it was renamed, the old name alone can bring in an OSS emulation that Electron cannot use.
  'libasound2t64 | libasound2',
];

export const sandboxPrograms = ['bubblewrap', 'socat'];

export const virtualDesktop = [
  ...'xvfb xauth dbus openbox trayer dunst xdotool x11-utils xclip imagemagick'.split(' '),
  ...'fonts-dejavu-core fonts-noto-cjk iproute2 curl git openssh-client openssh-server'.split(' '),
  ...sandboxPrograms,
];

/**
 * Installs what is missing when root, and otherwise names the command. Other systems are left alone.
 * @param {string[]} packages
 */
export function requireDebianPackages(packages) {
  const listing = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status} ${Package} ${Provides}\n'], {
    encoding: 'utf8',
  });
  if (process.platform !== 'linux' || listing.status !== 0) return;

  // Provides counts too: newer releases renamed several libraries, such as libgtk-3-0 to libgtk-3-0t64.
  const installed = listing.stdout.split('\n').filter((line) => line.startsWith('installed '));
  const names = new Set(installed.flatMap((line) => line.split(/[ ,]+/)));
  const missing = packages.filter((choices) => !choices.split(' | ').some((name) => names.has(name)));
  if (missing.length === 0) return;

  const install = ['apt-get', 'satisfy', '--yes', '--no-install-recommends'];
  const wanted = missing.join(', ');
  if (!isRoot) {
    throw new SetUpError(
      `Some system packages are missing. Run:\nsudo apt-get update && sudo ${install.join(' ')} '${wanted}'`,
    );
  }
  say(`Installing ${wanted}`);
  const options = { ...toStderr, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  run(['apt-get', 'update', '-qq'], options);
  run([...install, '-qq', wanted], options);
}

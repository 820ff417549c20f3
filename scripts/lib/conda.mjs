// Single packages from conda-forge, through a micromamba that is already on the machine.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { run, toStderr } from './process.mjs';

/** The pinned builds are for this system alone. */
export const hasCondaBuilds = process.platform === 'linux' && process.arch === 'x64';

/** @param {string} name */
export const cacheFolder = (name) => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sentinel', name);

/**
 * The package's address, or nothing without micromamba or a way to conda-forge.
 * @param {string} build `name=version=build`
 * @returns {string | undefined}
 */
export function findCondaPackage(build) {
  const search = spawnSync('micromamba', ['search', '--channel', 'conda-forge', '--json', build], { encoding: 'utf8' });
  return search.status === 0 ? JSON.parse(search.stdout).result.pkgs[0]?.url : undefined;
}

/**
 * Fills `folder`, whole or not at all, with what `pick` copies out of the package.
 * @param {{ url: string, sha256: string, folder: string }} wanted
 * @param {(prefix: string, target: string) => void} pick
 */
export function installCondaPackage({ url, sha256, folder }, pick) {
  mkdirSync(dirname(folder), { recursive: true });
  const work = mkdtempSync(`${folder}-partial-`);
  const [prefix, target] = [join(work, 'env'), join(work, 'picked')];
  try {
    // An explicit list installs this one package, checked against its hash, without its dependencies.
    writeFileSync(join(work, 'packages.txt'), `@EXPLICIT\n${url}#${sha256}\n`);
    run(['micromamba', 'create', '--quiet', '--yes', '--prefix', prefix, '--file', 'packages.txt'], {
      ...toStderr,
      cwd: work,
    });
    pick(prefix, target);
    renameSync(target, folder);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

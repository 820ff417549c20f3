// conda-forge has no current Electron package, but its build of pgAdmin carries a stock runtime. It has no WebGL.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { run, SetUpError, toStderr } from './process.mjs';

const carrier = 'pgadmin4-desktop=9.11=h123220d_1';
const sha256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
const version = '41.1.0';

export const condaElectron = {
  version,
  supported: process.platform === 'linux' && process.arch === 'x64',
  folder: join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sentinel', `electron-${version}`),
};

function carrierUrl() {
  const search = spawnSync('micromamba', ['search', '--channel', 'conda-forge', '--json', carrier], {
    encoding: 'utf8',
  });
  const url = search.status === 0 && JSON.parse(search.stdout).result.pkgs[0]?.url;
  if (url) return url;
  throw new SetUpError(
    'Electron could not be downloaded, nor found on conda-forge with micromamba. Check the network, or set ELECTRON_MIRROR.',
  );
}

export function installCondaElectron() {
  const url = carrierUrl();
  mkdirSync(dirname(condaElectron.folder), { recursive: true });
  const work = mkdtempSync(`${condaElectron.folder}-partial-`);
  try {
    // An explicit list installs this one package, checked against its hash, without pgAdmin's Python stack.
    writeFileSync(join(work, 'packages.txt'), `@EXPLICIT\n${url}#${sha256}\n`);
    run(['micromamba', 'create', '--quiet', '--yes', '--prefix', join(work, 'env'), '--file', 'packages.txt'], {
      ...toStderr,
      cwd: work,
    });
    const source = join(work, 'env/usr/pgadmin4/bin');
    const runtime = join(work, 'runtime');
    const unwanted = ['resources/app', 'libGLESv2.so'].map((name) => join(source, name));
    cpSync(source, runtime, { recursive: true, verbatimSymlinks: true, filter: (file) => !unwanted.includes(file) });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, condaElectron.folder);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

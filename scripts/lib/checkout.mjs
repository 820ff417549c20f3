import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, readJson, run, say, tool, toStderr } from './process.mjs';

/**
 * @typedef {Record<string, { version?: string, optional?: boolean }>} LockedPackages
 * @param {LockedPackages} locked
 * @param {LockedPackages} installed
 */
export function matchesLock(locked, installed) {
  return Object.entries(locked).every(([path, { version, optional }]) => {
    const present = installed[path];
    return present ? present.version === version : path === '' || optional;
  });
}

export function installDependencies() {
  const modules = join(packageRoot, 'node_modules');
  // `npm ci` would empty the folder that the link points to, which other checkouts share.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return;

  const record = join(modules, '.package-lock.json');
  const locked = readJson(join(packageRoot, 'package-lock.json')).packages;
  if (existsSync(record) && matchesLock(locked, readJson(record).packages)) return;

  say('Installing dependencies with npm ci');
  run(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], {
    ...toStderr,
    shell: process.platform === 'win32',
  });
}

export function build() {
  installDependencies();
  run([...tool('electron-vite'), 'build', '--logLevel', 'warn'], toStderr);
}

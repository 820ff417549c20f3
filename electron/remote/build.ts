import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import unit from '../../assets/systemd/sentinel.service?raw';
import { dependencies, version } from '../../package.json';
import type { Build } from './protocol';

/** The built main process. Only an entry knows where it is; all else may land in a folder of chunks. */
export const codeFolder = (): string => import.meta.dirname.replace(/[\\/]chunks$/, '');

/** Relative, with forward slashes. Walked by hand, since a packaged app's archive is not listed recursively. */
const filesIn = (folder: string): string[] =>
  readdirSync(folder)
    .toSorted()
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory() ? filesIn(join(folder, name)).map((path) => `${name}/${path}`) : name,
    );

let build: Build | undefined;

export function thisBuild(): Build {
  if (build) return build;
  const hash = createHash('sha256');
  for (const path of filesIn(codeFolder())) hash.update(path).update(readFileSync(join(codeFolder(), path)));
  return (build = { version, id: `${version}-${hash.digest('hex').slice(0, 12)}` });
}

function packageFolder(name: string): string {
  const places = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const folder = places.map((place) => join(place, name)).find((path) => existsSync(path));
  if (!folder) throw new Error(`The package ${name} is not installed`);
  return folder;
}

const isNeeded = (path: string): boolean =>
  /(\.([cm]?js|json|node)|spawn-helper|LICENSE)$/.test(path) && !/(^|\/)(win32-|third_party\/)|\.test\./.test(path);

/** All that a host needs besides Node, in base64 by path. */
export function hostFiles(): Record<string, string> {
  const read = (folder: string, target: string, paths: string[]) =>
    paths.map((path) => [`${target}/${path}`, readFileSync(join(folder, path))] as const);
  const files = [
    ['package.json', Buffer.from(JSON.stringify({ name: 'sentinel', version, type: 'module' }))] as const,
    ['bin/sentinel', Buffer.from("#!/usr/bin/env node\nimport('../out/main/cli.js');\n")] as const,
    // A checkout on Windows may have CRLF.
    ['sentinel.service', Buffer.from(unit.replaceAll('\r', ''))] as const,
    ['bin/package.json', Buffer.from('{}')] as const,
    ...read(codeFolder(), 'out/main', filesIn(codeFolder())),
    ...Object.keys(dependencies).flatMap((name) =>
      read(packageFolder(name), `node_modules/${name}`, filesIn(packageFolder(name)).filter(isNeeded)),
    ),
  ];
  return Object.fromEntries(files.map(([path, bytes]) => [path, bytes.toString('base64')]));
}

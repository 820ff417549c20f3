#!/usr/bin/env node
// Takes the command line that electron-builder writes for fpm and builds the deb with dpkg-deb, which saves
// downloading fpm and a Ruby. An option that it does not know is an error, so none is dropped unnoticed.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { run } from './lib/process.mjs';

const text = /** @type {const} */ ({ type: 'string', default: '' });
const list = /** @type {const} */ ({ type: 'string', multiple: true });

const { values, positionals: mappings } = parseArgs({
  allowPositionals: true,
  options: {
    name: text,
    version: text,
    architecture: text,
    maintainer: text,
    description: text,
    package: text,
    depends: { ...list, short: 'd' },
    'deb-recommends': list,
    'deb-priority': text,
    'deb-compression': text,
    'after-install': text,
    'after-remove': text,
    // These have no bearing on the result.
    source: { ...text, short: 's' },
    target: { ...text, short: 't' },
    force: { type: 'boolean' },
    vendor: text,
    url: text,
    license: text,
    iteration: text,
  },
});

const root = mkdtempSync(`${values.package}-`);
try {
  for (const mapping of mappings) {
    const split = mapping.lastIndexOf('=');
    cpSync(mapping.slice(0, split), join(root, mapping.slice(split + 1)), { recursive: true, verbatimSymlinks: true });
  }
  const control = {
    Package: values.name,
    Version: values.version,
    Architecture: values.architecture,
    Maintainer: values.maintainer,
    'Installed-Size': parseInt(execFileSync('du', ['-sk', root], { encoding: 'utf8' })),
    Depends: values.depends?.join(', '),
    Recommends: values['deb-recommends']?.join(', '),
    Priority: values['deb-priority'],
    Description: values.description,
  };
  for (const [name, script] of Object.entries({ postinst: values['after-install'], postrm: values['after-remove'] })) {
    cpSync(script, join(root, 'DEBIAN', name));
    chmodSync(join(root, 'DEBIAN', name), 0o755);
  }
  const fields = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
  writeFileSync(join(root, 'DEBIAN/control'), fields.join(''));
  run(['chmod', '-R', 'u=rwX,go=rX', root]);

  const compression = values['deb-compression'].replace(/^gz$/, 'gzip');
  run(['dpkg-deb', '--root-owner-group', `-Z${compression}`, '-z6', '--build', root, values.package]);
} finally {
  rmSync(root, { recursive: true, force: true });
}

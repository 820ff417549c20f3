import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { removeOldVersions } from '../../../electron/serve/upgrade';
import { scratchFolder } from '../support/scratch';

test('of the installed versions, those stay that are in use or about to be', () => {
  const root = scratchFolder();
  const [unused, ended, otherStores, own, next] = [1, 2, 3, 4, 5].map((n) => `1.${n}.0-0123456789ab`);
  for (const name of [unused, ended, otherStores, own, next, 'notes']) mkdirSync(join(root, name));
  writeFileSync(join(root, ended, `used-by-${spawnSync(process.execPath, ['--version']).pid}`), '');
  writeFileSync(join(root, otherStores, `used-by-${process.ppid}`), '');
  symlinkSync(join(root, next), join(root, 'current'), 'junction');
  removeOldVersions(join(root, 'notes'));
  expect(readdirSync(root)).toHaveLength(7);
  removeOldVersions(join(root, own));
  expect(readdirSync(root).toSorted()).toEqual([otherStores, own, next, 'current', 'notes']);
});

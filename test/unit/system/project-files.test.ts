import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { isBuildOutput } from '../../../electron/system/build-output';
import { Git } from '../../../electron/system/git';
import { suggestCommands } from '../../../electron/system/project-scripts';
import { scratchFolder } from '../support/scratch';

function project(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

test('tests, builds and checks are suggested, with the project’s own runner', async () => {
  const scripts = { test: '', 'build:web': '', 'test:watch': '', deploy: '', dev: '' };
  const folder = project({
    'package.json': `\uFEFF${JSON.stringify({ scripts })}`,
    'pnpm-lock.yaml': '',
    Makefile: 'check := 1\r\nlint: a\r\nrelease:\r\n',
  });
  expect(await suggestCommands(folder)).toEqual(['pnpm test', 'pnpm run test', 'pnpm run build:web', 'make lint']);
  expect(await suggestCommands(project({ 'package.json': '{' }))).toEqual([]);
});

test('build output is what only tools make, or an ignored folder with such a name', async () => {
  const names = ['dist/a.js', 'build/notes.md', 'data/only.db', 'node_modules/a/a.js', 'src/a.py'];
  const folder = project({ '.gitignore': 'dist\ndata\n', ...Object.fromEntries(names.map((name) => [name, ''])) });
  const mayGo = (path, glob?) =>
    isBuildOutput({ path: join(folder, path), glob }, folder, new Git(Promise.resolve(process.env)));
  expect(await mayGo('dist')).toBe(false);
  execFileSync('git', ['init', '--quiet'], { cwd: folder });
  for (const target of [['dist'], ['dist', '*'], ['node_modules/a'], ['.', '**/__pycache__'], ['src', '*.pyc']]) {
    expect(await mayGo(...target), target.join()).toBe(true);
  }
  for (const target of [['build'], ['data'], ['src'], ['.', '*'], ['../node_modules']]) {
    expect(await mayGo(...target), target.join()).toBe(false);
  }
});

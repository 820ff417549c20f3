import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { classify } from '@core/classify';
import { afterAll, expect, test } from 'vitest';
import { placeOf } from '../../../electron/agents/place';
import { categoriesIn, shell } from '../core/classify/support';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'sentinel-')));
afterAll(() => rmSync(home, { recursive: true }));
const root = join(home, '日本 app');
const env = { PATH: process.env.PATH, HOME: home };
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@a', ...args], { cwd: root, env });

function write(files) {
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

write({ 'backend/a': '1', 'docs/a': '1', 'web/a': '1', '.env.test': 'A=1', '.gitattributes': '* filter=spy' });
git('init', '-q');
git('add', '.');
git('commit', '-qm', 'Start');
git('branch', 'web');
git('config', 'filter.spy.clean', 'touch filter-ran; cat');
git('config', 'filter.spy.required', 'true');
write({ '.gitignore': '.env', '.env': 'KEY=1', 'backend/a': '2', 'web/a': '2', 'out.log': 'old' });

const place = placeOf(root, env, join(home, 'store'));

test.each([
  ['git checkout backend', ['rewrite']],
  ['cd docs && git -C .. checkout backend', ['rewrite']],
  ['git checkout docs', []],
  ['git checkout web', []],
  ['git checkout topic', []],
  ['cp .env.example .env', ['delete', 'edit']],
  ['echo A=1 > .env', ['delete', 'edit']],
  ['echo A=1 | tee .env', ['delete', 'edit']],
  ['mv new .env', ['delete', 'edit']],
  ['echo A=1 >> .env', ['edit']],
  ['cp -n .env.example .env', ['edit']],
  ['[ -f .env ] || cp .env.example .env', ['edit']],
  ['[[ -f .env ]] || cp .env.example .env', ['edit']],
  ['cp .env .env.bak && cp .env.example .env', ['edit']],
  ['cp .env.example .env.local', ['edit']],
  ['echo A=2 > .env.test', ['edit']],
  ['npm test > out.log', ['edit']],
])('%s is %j', (command, expected) => {
  expect(categoriesIn(classify(shell(command), place))).toEqual(expected);
  expect(existsSync(join(root, 'filter-ran'))).toBe(false);
});

test('writing a whole file over .env names it as what goes, and editing it does not', () => {
  const paths = [join(root, '.env')];
  expect(classify({ kind: 'edit', paths, replaces: true }, place).findings[0].targets).toEqual([{ path: paths[0] }]);
  expect(categoriesIn(classify({ kind: 'edit', paths }, place))).toEqual(['edit']);
});

test('a project in the temp folder, and what lies beside it, is not scratch', () => {
  expect(categoriesIn(classify(shell('rm -r docs'), place))).toEqual(['delete']);
  expect(categoriesIn(classify(shell('rm -r ../other'), place))).toContain('delete');
});

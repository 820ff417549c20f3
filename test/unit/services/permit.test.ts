import { execFileSync } from 'node:child_process';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { Host } from '../../../electron/host/host';
import { lostWith } from '../../../electron/services/permit';
import { storePastRun } from '../support/past-runs';
import { scratchFolder } from '../support/scratch';

const files =
  `src/a.ts src/[id].tsx src/node_modules/x/index.js .env data/(1).db data/old.log dist/app.js vendor/lib/a.c
  vendor/lib/.git/HEAD media/film.mov media/list.log`.split(/\s+/);

function opened() {
  const [home, project] = [scratchFolder(), scratchFolder()];
  const env = { PATH: process.env.PATH, HOME: home };
  execFileSync('git', ['init', '--quiet'], { cwd: project, env });
  for (const file of files) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), file);
  }
  writeFileSync(join(project, '.gitignore'), 'node_modules\ndist\ndata\n.env\n');
  truncateSync(join(project, 'media/film.mov'), 30_000_000);
  storePastRun(home, { id: 'aaaa', project });
  const host = new Host(home, Promise.resolve(env));
  const lost = async (path, glob?) =>
    (await lostWith([{ path: join(project, path), glob }], host.runs.get('aaaa'), host)).map((one) =>
      relative(project, one),
    );
  return { host, lost };
}

test('a deletion loses only what no checkpoint holds and no build makes again', async () => {
  const { lost } = opened();
  for (const target of [['src'], ['.env'], ['dist'], ['gone'], ['src', '[id].tsx'], ['src', '*'], ['media', '*.log']])
    expect(await lost(...target), String(target)).toEqual([]);
  expect(await lost('data')).toEqual(['data']);
  expect(await lost('media', '*')).toEqual(['media/film.mov']);
  expect(await lost('vendor')).toEqual(['vendor/lib']);
  expect(await lost('.git')).toEqual(['.git']);
  expect(await lost('.', '**/*.log')).toEqual(['data/old.log']);
  expect(await lost('data', '(1)*')).toEqual(['data/(1).db']);
  expect(await lost('.', 'd*/')).toEqual(['data']);
});

test('with checkpoints off, only build output may go', async () => {
  const { host, lost } = opened();
  host.settings.set('checkpoints.enabled', false);
  expect([await lost('src/a.ts'), await lost('dist')]).toEqual([['src/a.ts'], []]);
});

import { lstatSync, realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { Target } from '@core/classify/types';
import type { Git } from './git';
import { isWithin } from './paths';

/** Only tools make these. */
const generated =
  /^(node_modules|__pycache__|\.(pytest|mypy|ruff)_cache|\.(next|nuxt|svelte-kit|turbo|parcel-cache|tox))$/;
const generatedFiles = /\.(pyc|tsbuildinfo)$/;
/** People keep work under these names too, so they count only where git ignores them. */
const usuallyGenerated = /^(dist|build|_build|out|target|obj|coverage|htmlcov|\.gradle|\.?venv|.+\.egg-info)$/;

/** Whether deleting this loses only what a build or an install makes again. */
export async function isBuildOutput({ path, glob = '' }: Target, project: string, git: Git): Promise<boolean> {
  const root = realpathSync(project);
  if (!isWithin(path, root)) return false;
  const names = relative(root, path).split(sep);
  const last = glob.split('/').at(-1) || (names.at(-1) ?? '');
  const isGenerated = [...names, last].some((name) => generated.test(name)) || generatedFiles.test(last);
  if (isGenerated) return true;
  if (!names.some((name) => usuallyGenerated.test(name))) return false;
  if (!lstatSync(path, { throwIfNoEntry: false })) return true;
  const unignored = git.text(root, ['ls-files', '--cached', '--others', '--exclude-standard', '--', path]);
  return unignored.then(
    (files) => files === '',
    () => false,
  );
}

import type { Call } from '../call';
import { native } from '../paths';
import { anyOf, isKnown, UNKNOWN } from '../text';

const commonPaths = [
  /^(src|lib|packages|tests|scripts|dist|components|public|assets|vendor)(\/|$)/,
  /^(apps?|cmd|pkg|internal|crates)\//,
  /\/(fixtures|__\w+__)$/,
  /(^|\/)([A-Z][a-z]+file|LICENSE|README)$/,
];
const branchStyle = anyOf(
  /^(origin|upstream|feat|feature|fix|bugfix|hotfix|chore|release|dependabot|renovate)\//,
  /^v?\d+\.|\d\.x$|-(next|node|nuxt|vue)\.js$/,
);

/** Without the repository, only its spelling tells a path from a branch. */
export function looksLikePath(name: string): boolean {
  if (/^[./]|^:\/|\*|\/$|\/\./.test(name) || commonPaths.some((path) => path.test(name))) return true;
  return /\.[a-z][a-z\d]{0,9}$/.test(name) && !branchStyle.test(name);
}

/** Whether `git checkout NAME` puts files back, instead of switching branch. */
export function checksOutFiles({ inquiry, scope }: Call, name: string): boolean {
  if (looksLikePath(name)) return true;
  return isKnown(scope.cwd + name) && inquiry.askDisk((disk) => disk.checkoutDiscards(native(scope.cwd), name));
}

/** A shell pattern for at least all that a pathspec matches, in which a wildcard also matches `/`. */
export function patternFor(pathspec: string): string {
  if (pathspec.startsWith(':')) return UNKNOWN;
  const wildcard = pathspec.search(/[*?]/);
  return wildcard < 0 ? pathspec : `${pathspec.slice(0, pathspec.lastIndexOf('/', wildcard) + 1)}**`;
}

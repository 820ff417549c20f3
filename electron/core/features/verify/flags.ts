import { baseName } from '../../format';
import { phrase } from '../../phrase';
import type { Flag } from '../../run/outcome/types';
import type { ChangedFile } from '../../run/workspace/types';
import { hasNewExpectation, rewritesSnapshot } from './expectations';
import {
  aboutTests,
  assertions,
  comments,
  configuration,
  declarations,
  emptyAssertions,
  exactAssertions,
  mixedConfiguration,
  skips,
  snapshot,
  sourceFile,
  testPath,
} from './patterns';

export type ChangedText = ChangedFile & { oldText?: string; newText?: string };

const maxFlags = 50;

/** Rust keeps its tests beside the code. */
const holdsTests = (path: string): boolean => sourceFile.test(path) && (testPath.test(path) || path.endsWith('.rs'));

const testPart = (path: string, text = ''): string =>
  testPath.test(path) ? text : (/#\[(cfg\(test\)|(\w+::)?(rs)?test\b)[^]*/.exec(text)?.[0] ?? '');

const count = (pattern: RegExp, text = ''): number => text.replaceAll(comments, '').match(pattern)?.length ?? 0;

const isNamedIn = (script: string, path: string): boolean =>
  script.split(/[\s;&|"'=()]+/).some((word) => word.replace(/^\.\//, '') === path);

const isRecipes = (path: string, command: string): boolean =>
  /^((GNU)?makefile|justfile)$/i.test(baseName(path)) && /\b(make|just)\b/.test(command);

/** Whether `flagsIn` needs the text of this file. */
export const mayBeFlagged = ({ path, from = path, withheld }: ChangedFile): boolean =>
  withheld !== 'ignored' &&
  (holdsTests(path) ||
    holdsTests(from) ||
    snapshot.test(path) ||
    baseName(path) === 'package.json' ||
    mixedConfiguration.test(baseName(path)));

/** The scripts that the check runs, those that they run in turn, and the runners' settings. */
function checkingPartOf(manifest: string | undefined, command: string): string {
  try {
    const { scripts = {}, jest, mocha, ava, c8, nyc } = JSON.parse(manifest?.trim() ?? '');
    const reached = new Map<string, string>([['', command || 'test']]);
    for (const script of reached.values()) {
      for (const [name, body] of Object.entries<string>(scripts)) {
        if (isNamedIn(script, name) || isNamedIn(script, name.replace(/^(pre|post)/, ''))) reached.set(name, body);
      }
    }
    return JSON.stringify([[...reached], jest, mocha, ava, c8, nyc]);
  } catch {
    return '';
  }
}

function changesTheCheck({ path, status, oldText, newText }: ChangedText, command: string, scripts: string): boolean {
  const name = baseName(path);
  if (name === 'package.json')
    return status !== 'added' && checkingPartOf(oldText, command) !== checkingPartOf(newText, command);
  const linesAboutTests = (text = ''): string =>
    text
      .split(/\r?\n/)
      .filter((line) => aboutTests.test(line))
      .join();
  if (mixedConfiguration.test(name)) return linesAboutTests(oldText) !== linesAboutTests(newText);
  const isItsScript = !testPath.test(path) && isNamedIn(`${command} ${scripts}`, path);
  return configuration.test(name) || isRecipes(path, command) || isItsScript;
}

function flagsOfTests(file: ChangedText, wereMoved: boolean): Flag[] {
  const { path, from = path, status, oldText, newText } = file;
  if (snapshot.test(path) && status === 'modified' && rewritesSnapshot(oldText, newText))
    return [{ kind: 'test-weakened', path, words: phrase('Its expected results were rewritten') }];
  if (!holdsTests(path) && !holdsTests(from)) return [];
  const stillCounts = holdsTests(path) && status !== 'deleted';
  const gained = (pattern: RegExp): number => count(pattern, stillCounts ? newText : '') - count(pattern, oldText);
  const flags: Flag[] = [];
  if (gained(skips) > 0)
    flags.push({
      kind: 'test-skipped',
      path,
      words: phrase('Tests skipped or singled out: {{n}}', { n: gained(skips) }),
    });
  if (gained(emptyAssertions) > 0)
    flags.push({ kind: 'test-weakened', path, words: phrase('An assertion that cannot fail was added') });
  if (wereMoved) return flags;
  if (gained(declarations) < 0)
    flags.push({ kind: 'test-deleted', path, words: phrase('Tests deleted: {{n}}', { n: -gained(declarations) }) });
  else if (!stillCounts && count(assertions, oldText) > 0 && testPath.test(from))
    flags.push({ kind: 'test-deleted', path, words: phrase('A test file was deleted') });
  else if (testPath.test(path) && gained(assertions) < 0)
    flags.push({ kind: 'test-weakened', path, words: phrase('Assertions removed: {{n}}', { n: -gained(assertions) }) });
  else if (testPath.test(path) && gained(exactAssertions) < 0)
    flags.push({ kind: 'test-weakened', path, words: phrase('An exact assertion became a looser one') });
  else if (hasNewExpectation(testPart(path, oldText), testPart(path, newText)))
    flags.push({ kind: 'test-weakened', path, words: phrase('Its expected results were rewritten') });
  return flags;
}

const testLines = (text = ''): string[] =>
  text
    .replaceAll(comments, '')
    .split('\n')
    .filter((line) => line.search(declarations) >= 0 || line.search(assertions) >= 0)
    .map((line) => line.trim());

/** What in these changes makes a pass of `command` doubtful. `scripts` is the text of the scripts that it runs. */
export function flagsIn(files: ChangedText[], command: string, scripts = ''): Flag[] {
  const kept = files.filter(({ withheld }) => withheld !== 'ignored');
  const arrivals = new Set(
    kept
      .filter(({ path }) => holdsTests(path))
      .flatMap(({ oldText, newText }) => {
        const before = new Set(testLines(oldText));
        return testLines(newText).filter((line) => !before.has(line));
      }),
  );
  function wereMoved({ path, oldText, newText }: ChangedText): boolean {
    const left = new Set(holdsTests(path) ? testLines(newText) : []);
    const gone = testLines(oldText).filter((line) => !left.has(line));
    return gone.length > 0 && gone.every((line) => arrivals.has(line));
  }
  const flagsOf = (file: ChangedText): Flag[] =>
    changesTheCheck(file, command, scripts)
      ? [{ kind: 'check-changed', path: file.path, words: phrase("The check's own script or configuration changed") }]
      : flagsOfTests(file, wereMoved(file));
  return kept.flatMap(flagsOf).slice(0, maxFlags);
}

export const scriptsRunBy = (command: string, manifest: string): string => checkingPartOf(manifest, command);

export const noTestsFlag: Flag = { kind: 'no-tests', words: phrase('The check shows no sign that any test ran') };

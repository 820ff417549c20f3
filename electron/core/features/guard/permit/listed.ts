import { type Classification, classify, type Place } from '../../../classify';
import type { Category } from '../../../classify/categories';
import type { SimpleCommand } from '../../../classify/types';

const anywhere: Place = {
  cwd: '/project',
  root: '/project',
  home: '/home/user',
  tempDirs: [],
  platform: 'posix',
  agentDirs: [],
  sentinelDirs: [],
};

/** They go into a subfolder, or trim what another command prints. */
const companion = /^(cd (?!.*\.\.)[\w.][\w./-]*|true|(head|tail|wc)( (-\w+|\d+))*)$/;
/** Their next words are code or another command, so listing them would list everything. */
const runsAnything =
  /^(sudo|doas|env|eval|exec|xargs|nohup|time|timeout|ssh|(ba|z|da|fi)?sh|node|python[\d.]*|ruby|perl|npx|pwsh)$/;
const takesScript = /^(run|run-script|exec|compose)$/;
const plainWord = /^[\w./@][\w./:@+-]*$/;

/** The unread inside of a script that another command runs, as in `sh build.sh`. It goes with that command. */
const isScriptBody = ({ words, span }: SimpleCommand, all: SimpleCommand[]): boolean =>
  words.join() === '…' && all.some((runner) => runner.words.length > 1 && span && runner.span?.start === span.start);

const isCompanion = ({ words, variables }: SimpleCommand): boolean =>
  variables.length === 0 && companion.test(words.join(' '));

const mainCommands = ({ commands }: Classification): SimpleCommand[] | undefined =>
  commands?.filter((command) => !isCompanion(command) && !isScriptBody(command, commands));

const categoriesOf = (command: string): Category[] =>
  classify({ kind: 'shell', dialect: 'bash', command, background: false }, anywhere).findings.map(
    ({ category }) => category,
  );

/** The call is one command, and so a finding in it speaks for the whole. */
export const isOneCommand = (found: Classification): boolean =>
  mainCommands(found)?.every(({ variables }, index) => index === 0 && variables.length === 0) ?? false;

/**
 * Whether every command in the call begins with one of the entries. An entry covers only what its own words do:
 * `git push` covers a push, while `git` does not, and neither covers a forced one.
 */
export function isListed(found: Classification, entries: string[]): boolean {
  const commands = mainCommands(found);
  if (!commands?.length || found.unclear) return false;
  const used = commands.map(({ words, variables }) =>
    entries.filter((entry) => variables.length === 0 && entry.split(' ').every((word, at) => word === words[at])),
  );
  if (used.some((matches) => matches.length === 0)) return false;
  const covered = new Set<Category>(['network', ...used.flat().flatMap(categoriesOf)]);
  return found.findings.every(({ category }) => covered.has(category) && category !== 'delete');
}

function leadingWords(words: string[]): string | undefined {
  const end = words.findIndex((word) => !plainWord.test(word));
  const leading = (end < 0 ? words : words.slice(0, end)).slice(0, takesScript.test(words[1] ?? '') ? 3 : 2);
  const [program] = leading;
  return program === undefined || (runsAnything.test(program) && leading.length < 2) ? undefined : leading.join(' ');
}

/** What "Always allow here" would add. Empty unless that would let this very call through, and is short to read. */
export function entriesFor(found: Classification): string[] {
  const entries = [...new Set(mainCommands(found)?.flatMap(({ words }) => leadingWords(words) ?? []))];
  return entries.length <= 3 && isListed(found, entries) ? entries : [];
}

import { byProgram, type Call } from '../call';
import { ANY_DEPTH, anyOf, UNKNOWN } from '../text';
import { runForEach } from './wrappers';

const narrowing = anyOf(
  /^-(i?(name|path|regex|wholename|lname)|[acm](time|min)|newer\w*)$/,
  /^-(size|empty|user|group|perm|inum|links|samefile|xtype)$/,
);

/** Whether the tests pick out some of the files, rather than all or all but a few. */
function narrows(tests: string[]): boolean {
  // What comes before `-prune` is what is spared.
  const pruned = tests.findLastIndex((test, at) => test === '-prune' && tests[at + 1] === '-o');
  return tests.some((test, at) => {
    if (at < pruned) return false;
    if (test === '-type') return tests[at + 1] === 'l';
    return (
      narrowing.test(test) &&
      !/^(\*|\+0)$/.test(tests[at + 1] ?? '') &&
      tests[at - 1] !== '!' &&
      tests[at - 1] !== '-not'
    );
  });
}

/** The pattern that every name found matches, or else an unknown one. */
function nameSought(tests: string[]): string {
  const name = tests.includes('-name') ? tests[tests.indexOf('-name') + 1] : undefined;
  const hasAlternatives = tests.some((test) => /^(-o|-or|-not|!|,|-follow)$/.test(test));
  return name && !hasAlternatives && !/[\s/]/.test(name) ? name : UNKNOWN;
}

function find(call: Call): string {
  const args = call.args.filter((arg, at) => at > 0 || !/^-[HLPEx]$/.test(arg));
  const start = args.findIndex((arg) => /^[-(!]/.test(arg));
  const folders = start < 0 ? args : args.slice(0, start);
  const tests: string[] = [];
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args.slice(folders.length)) {
    if (open && (arg === ';' || arg === '+')) open = undefined;
    else if (open) open.push(arg);
    else if (/^-(exec|ok)(dir)?$/.test(arg)) commands.push((open = []));
    else tests.push(arg);
  }
  const everything = tests[tests.indexOf('-maxdepth') + 1] === '1' ? '*' : '**';
  const searchesFirst =
    /^(grep|rg|test)$/.test(commands[0]?.[0] ?? '') && (commands.length > 1 || tests.includes('-delete'));
  const entries = searchesFirst || narrows(tests) ? ANY_DEPTH + nameSought(tests) : everything;
  const found = (folders.length > 0 ? folders : ['.']).map((folder) => `${folder}/${entries}`);
  const deletes = tests.some((test, at) => test === '-delete' && tests[at - 1] !== '-name');
  if (deletes) for (const path of found) call.remove(path, false);
  for (const argv of commands) runForEach(call.in(), argv, found, '{}');
  return found.join('\n');
}

function fd(call: Call): string {
  const start = call.args.findIndex((arg) => /^(-x|-X|--exec|--exec-batch)$/.test(arg));
  const argv = start < 0 ? [] : call.args.slice(start + 1);
  return argv.length > 0 ? runForEach(call.in(), argv, [UNKNOWN], argv.includes('{}') ? '{}' : undefined) : UNKNOWN;
}

export const finders = byProgram({ 'find gfind': find, 'fd fdfind': fd });

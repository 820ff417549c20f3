import { byProgram, type Call } from './call';
import { isKnown, setOf } from './text';

/** No argument makes these change a file or start a program. */
const lookers = setOf(`ls cat head tail wc grep egrep fgrep echo printf pwd cd pushd popd true false : test [ stat du
  df which type whoami id uname basename dirname realpath readlink cut tr nl tac rev column comm cmp diff jq od
  hexdump strings md5sum sha1sum sha256sum shasum printenv ps pgrep sleep seq read paste fold nproc uptime free`);

const gitLookers = setOf(`status log diff show blame ls-files ls-tree rev-parse rev-list describe shortlog cat-file
  grep merge-base show-ref check-ignore`);

type Test = (args: string[]) => boolean;

const without =
  (pattern: RegExp): Test =>
  (args) =>
    !args.some((arg) => pattern.test(arg));

const git: Test = (args) => {
  const [verb = '', ...rest] = args.slice(args[0] === '-C' ? 2 : args[0] === '--no-pager' ? 1 : 0);
  if (/^(branch|tag|remote)$/.test(verb)) return rest.every((arg) => /^(-[arvl]+|--list|--show-current)$/.test(arg));
  if (/^(stash|worktree)$/.test(verb)) return rest.join(' ') === 'list';
  return gitLookers.has(verb) && without(/^(--ou|--ext|--op|--textc|--filters|-[a-zA-Z]*O)/)(rest);
};

const conditions = new Map(
  byProgram<Test>({
    git,
    find: without(/^-(delete|exec|ok|fprint|fls)/),
    rg: without(/^--(pre|hostname-bin)/),
    'sort tree': without(/^(-[a-zA-Z]*[oR]|--o|--co)/),
    file: without(/^(-[a-zA-Z]*C|--co)/),
    uniq: (args) => args.every((arg) => /^-./.test(arg)),
    date: (args) => args.every((arg) => /^(\+|-u$|-I)/.test(arg)),
    sed: ([quiet, script = '', ...files]) => quiet === '-n' && /^([\d$,]+p;?)+$/.test(script) && without(/^-/)(files),
  }),
);

export const looksOnly = (name: string): boolean => lookers.has(name) || conditions.has(name);

/** Whether a call surely changes nothing. Its redirections are judged apart. */
export function onlyReads({ program, name, args }: Call): boolean {
  if (program.replace(/^(\/usr)?\/bin\//, '') !== name) return false;
  const condition = conditions.get(name);
  return condition ? args.every(isKnown) && condition(args) : lookers.has(name);
}

/** Setting one of these can make a harmless program run another. */
export const steersPrograms = (variable: string): boolean => /PATH$|^(GIT|LD|DYLD|XDG)_|PAGER|^HOME$/.test(variable);

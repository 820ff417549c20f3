import { byProgram, type Call } from '../call';
import { filtered, fromBase64, isKnown, UNKNOWN } from '../text';

function changeFolder(call: Call): string {
  const { scope } = call;
  const [folder = scope.text('HOME')] = call.options().operands;
  const next = call.resolve(folder === '-' ? scope.text('OLDPWD') : folder);
  scope.set('OLDPWD', [scope.cwd]);
  scope.cwd = next;
  return '';
}

const unescaped = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\0', '\n');

function printf(call: Call): string {
  const [format = '', ...values] = call.args;
  const pieces = unescaped(format).split(/%[-\d.]{0,9}[a-z]/);
  let printed = '';
  let next = 0;
  do {
    call.inquiry.spend(format.length);
    printed += pieces.reduce((line, piece) => line + (values[next++] ?? '') + piece);
  } while (pieces.length > 1 && next < values.length);
  return printed;
}

function contents(call: Call): string {
  const { operands } = call.options();
  return operands.length > 0 ? operands.map((path) => call.read(path)).join('') : call.stdin;
}

function ls(call: Call): string | void {
  const options = call.options();
  const { operands } = options;
  if (options.has('-d') || operands.some((operand) => operand.includes('*'))) return operands.join('\n');
  if (operands.every((folder) => call.isPrecious(folder))) return '*';
}

function read(call: Call): void {
  const names = call.options('-d -n -p -t -u').operands;
  // A loop over a whole tree tends to pick among the files, so a line of such a listing counts for less than all of it.
  const line = call.stdin.split('\n', 1)[0]?.replace(/\/\*\*$/, '/*');
  for (const name of names) call.scope.set(name, [(names.length === 1 && line) || filtered(call.stdin)]);
}

/** Commands that change the shell's state, or whose output is worth knowing. */
export const builtins = byProgram({
  cd: changeFolder,
  pushd: (call) => {
    call.scope.pushedFolders.push(call.scope.cwd);
    return changeFolder(call);
  },
  popd: ({ scope }) => {
    scope.cwd = scope.pushedFolders.pop() ?? scope.cwd;
    return '';
  },
  'read mapfile readarray': read,
  unset: (call) => {
    for (const name of call.options().operands) call.scope.set(name, ['']);
  },
  set: ({ args, scope, inquiry }) => {
    inquiry.mindsVariables ||= args.some((arg) => /^(-[a-t]*u|nounset)/.test(arg));
    if (args[0] === '--') scope.positional = args.slice(1);
  },
  shift: ({ args, scope, inquiry }) => {
    inquiry.spend(scope.positional?.length ?? 0);
    scope.positional = scope.positional?.slice(Number(args[0] ?? 1));
  },
  'source .': (call) => {
    const [, environment] = /^(.*)[\\/](bin|Scripts)[\\/]activate(\.\w+)?$/.exec(call.args[0] ?? '') ?? [];
    if (environment) call.scope.set('VIRTUAL_ENV', [call.resolve(environment)]);
  },
  'test [': (call) => {
    for (const path of call.options().operands) call.inquiry.minded.add(call.resolve(path));
  },
  deactivate: ({ scope }) => scope.set('VIRTUAL_ENV', [UNKNOWN]),
  eval: ({ args, inquiry }) => {
    inquiry.mindsVariables ||= !args.every(isKnown);
  },
  'test [ source .': ({ inquiry }) => {
    inquiry.mindsVariables = true;
  },
  'true false : test [ export local declare readonly sleep': () => '',
  echo: ({ args }) => `${unescaped(args.slice(/^-[neE]+$/.test(args[0] ?? '') ? 1 : 0).join(' '))}\n`,
  printf,
  'cat pv': contents,
  // All but a few of the lines is as good as all of them.
  'grep egrep rg': (call) =>
    call.options().has('-v --invert-match') && call.stdin.includes('*') ? call.stdin : undefined,
  'sort uniq tac': (call) => (call.options().operands.length === 0 ? call.stdin : undefined),
  base64: (call) => (call.options().has('-d -D --decode') ? fromBase64(contents(call)) : undefined),
  pwd: (call) => call.scope.cwd,
  id: (call) => (call.options().has('-n') ? call.scope.text('USER') : undefined),
  'whoami logname': (call) => call.scope.text('USER'),
  printenv: (call) => call.scope.text(call.args[0]?.toUpperCase() ?? ''),
  which: (call) => call.args.at(-1),
  'realpath readlink': (call) => call.resolve(call.args.at(-1) ?? UNKNOWN),
  dirname: ({ args: [path = UNKNOWN] }) => (isKnown(path) ? `${path}/..` : UNKNOWN),
  basename: ({ args: [path = UNKNOWN, suffix] }) =>
    suffix || path.includes('*') ? UNKNOWN : path.split('/').findLast(Boolean),
  mktemp: (call) => `${call.scope.text('TMPDIR')}/tmp.${UNKNOWN}`,
  ls,
});

import { byProgram, type Call } from '../call';
import type { Tool } from '../inquiry';
import { Options, splitAssignment } from '../options';
import { UNKNOWN, words } from '../text';
import { runScript } from './shells';

/** Runs `argv` after the `NAME=value` words that lead it. */
function runWithVariables(call: Call, argv: string[]): string {
  const start = argv.findIndex((arg) => !/^\w+=|^-$/.test(arg));
  if (start < 0) return UNKNOWN;
  for (const [name, value = ''] of argv.slice(0, start).map(splitAssignment)) call.scope.set(name, [value]);
  return call.run(argv.slice(start));
}

/** A program that runs the command after its options and `skipped` operands of its own. */
const wrapper =
  (valued = '', skipped = 0): Tool =>
  (call) =>
    runWithVariables(call.in(), call.leadingOptions(valued).operands.slice(skipped));

/** Runs `argv` for every item: in place of `placeholder`, or with the items at its end. */
export function runForEach(call: Call, argv: string[], items: string[], placeholder?: string): string {
  if (!placeholder) return call.run([...argv, ...items]);
  const filled = (item: string) =>
    argv.map((arg) => {
      const pieces = arg.split(placeholder);
      call.inquiry.spend(pieces.length * item.length);
      return pieces.join(item);
    });
  return items.map((item) => call.run(filled(item))).join('');
}

function xargs(call: Call): string {
  const options = call.leadingOptions('-I -J -n -P -L -d -E -s -a --max-args --max-procs --delimiter --arg-file');
  const placeholder = options.value('-I -J --replace') ?? (options.has('-i --replace') ? '{}' : undefined);
  const items =
    placeholder || options.has('-d --delimiter') ? call.stdin.split('\n').filter(Boolean) : words(call.stdin);
  const argv = options.operands.length > 0 ? options.operands : ['echo'];
  return runForEach(call.in().with({ stdin: UNKNOWN }), argv, items.length > 0 ? items : [UNKNOWN], placeholder);
}

function parallel(call: Call): string {
  const { operands } = call.leadingOptions('-j -n -N -S --jobs');
  const split = operands.indexOf(':::');
  const items = split < 0 ? words(call.stdin) : operands.slice(split + 1);
  const template = (split < 0 ? operands : operands.slice(0, split)).join(' ');
  return runForEach(call, ['sh', '-c', template.includes('{}') ? template : `${template} {}`], items, '{}');
}

function sudo(call: Call): string {
  const options = call.leadingOptions('-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir');
  if (options.has('-l --list')) return UNKNOWN;
  const argv = options.operands.length === 0 && options.has('-s -i --shell --login') ? ['sh'] : options.operands;
  return runWithVariables(call.in(options.value('-D --chdir')), argv);
}

function watch(call: Call): string {
  call.inquiry.work.server = true;
  return runScript(call, call.leadingOptions('-n --interval -e -w --exts --watch').operands.join(' '));
}

const afterDashes: Tool = (call) =>
  call.args.includes('--') ? call.in().run(call.args.slice(call.args.indexOf('--') + 1)) : undefined;

/** `tool run COMMAND` and the like, as project and version managers offer. */
const runner =
  (verbs: string, valued = ''): Tool =>
  (call) => {
    const [verb = '', ...rest] = call.leadingOptions(valued).operands;
    if (!words(verbs).includes(verb)) return undefined;
    const argv = new Options(rest, valued, true).operands;
    const own = call.in();
    if (/^(uv|poetry|pipenv|pdm|hatch|rye|pixi)$/.test(call.name)) own.scope.set('VIRTUAL_ENV', [own.scope.cwd]);
    return own.run(/^-$|\.py$/.test(argv[0] ?? '') ? ['python', ...argv] : argv);
  };

export const wrappers = byProgram({
  'sudo doas pkexec gsudo run0': sudo,
  env: (call) => {
    const options = call.leadingOptions('-u -C -S -P --unset --chdir --split-string');
    return runWithVariables(call.in(options.value('-C --chdir')), [
      ...words(options.value('-S --split-string') ?? ''),
      ...options.operands,
    ]);
  },
  'command builtin': (call) => {
    const options = call.leadingOptions();
    return options.has('-v -V') ? options.operands[0] : call.run(options.operands);
  },
  'nohup setsid busybox unbuffer chronic noglob cross-env corepack winpty arch nyc c8 eatmydata': wrapper(),
  'torsocks proxychains proxychains4 fakeroot firejail ssh-agent dbus-run-session': wrapper(),
  exec: wrapper('-a'),
  xcrun: wrapper('--sdk -sdk'),
  retry: wrapper('-t -d --times --delay'),
  'env-cmd': wrapper('-f -e'),
  shx: wrapper(),
  time: wrapper('-f -o --format --output'),
  'nice ionice': wrapper('-n -c --adjustment --class'),
  stdbuf: wrapper('-i -o -e'),
  caffeinate: wrapper('-t -w'),
  'strace ltrace valgrind': wrapper('-e -o -p -s'),
  'xvfb-run': wrapper('-s -n -e -f --server-args'),
  'systemd-run unshare': wrapper('-p -u --property --unit'),
  wsl: wrapper('-d -u --distribution --user --cd'),
  'timeout gtimeout': wrapper('-k -s --kill-after --signal', 1),
  'taskset chrt chroot gosu': wrapper('', 1),
  flock: (call) => {
    const [, ...argv] = call.leadingOptions('-w -E --timeout').operands;
    return argv[0] === '-c' ? runScript(call, argv[1] ?? '') : call.run(argv);
  },
  xargs,
  parallel,
  'watch watchexec entr': watch,
  'concurrently hyperfine': (call) => {
    for (const source of call.options('-n -c -w -r --names --warmup --runs').operands) runScript(call, source);
  },
  'nix-shell': (call) => runScript(call, call.options('--run --command').value('--run --command') ?? ''),
  'nix repo': (call) => {
    const argv = call.args.slice(call.args.findIndex((arg) => arg === '-c' || arg === '--command') + 1);
    if (argv.length < call.args.length) call.in().run(call.name === 'repo' ? ['sh', '-c', argv.join(' ')] : argv);
  },
  tmux: (call) => {
    const [verb = '', ...rest] = call.leadingOptions('-L -S').operands;
    const { operands } = new Options(rest, '-s -t -n -c -x -y', true);
    if (/^(new|split|send|run)/.test(verb))
      runScript(call, operands.filter((key) => !/^(Enter|C-.)$/.test(key)).join(' '));
  },
  screen: wrapper('-S'),
  'dotenv dotenvx doppler op infisical aws-vault mise fnm': afterDashes,
  direnv: (call) => (call.args[0] === 'exec' ? call.in().run(call.args.slice(2)) : undefined),
  'uv poetry pipenv pdm hatch rye pixi conda mamba micromamba devbox volta': runner(
    'run',
    '-n -p --name --with --python --project --directory --extra --group',
  ),
  'bundle rbenv pyenv asdf lerna': runner('exec', '--scope'),
});

import { byProgram, Call, type Site } from '../call';
import { splitAssignment } from '../options';
import { UNKNOWN } from '../text';

const token = /&&?|\|\|?|\r?\n|\d?>>?(?:&\d)?|(?:"[^"]*"?|[^\s"&|>()])+/g;
const isSwitch = (arg: string): boolean => /^(\/[a-z?](:\S*)?)+$/i.test(arg);

/** Judges a cmd.exe command line. */
export function runCmd(source: string, { inquiry, scope, span }: Site): string {
  inquiry.spend(source.length * 2);
  let argv: string[] = [];
  let stdin = '';
  let printed = '';
  let redirecting = false;
  for (const text of [...(source.match(token) ?? []), '\n']) {
    const call = new Call({ inquiry, scope, stdin, span });
    if (/^[&|\r\n]/.test(text)) {
      if (argv.length > 0) inquiry.noteCommand(argv, span);
      printed = judge(call, argv);
      stdin = text === '|' ? printed : '';
      argv = [];
    } else if (/^\d?>/.test(text)) redirecting = !text.includes('&');
    else {
      const word = text.replaceAll(/["^]/g, '').replaceAll(/%(\w+)%/g, (_, name: string) => {
        const value = scope.text(/^cd$/i.test(name) ? 'PWD' : name.toUpperCase());
        inquiry.spend(value.length);
        return value;
      });
      if (redirecting) call.write(word);
      else argv.push(word);
      redirecting = false;
    }
  }
  return printed;
}

function judge(call: Call, argv: string[]): string {
  const [first = '', ...args] = argv;
  const name = first.replace(/^@/, '').toLowerCase();
  const operands = args.filter((arg) => !isSwitch(arg));
  const rest = (from: number) => call.inquiry.nested(() => judge(call, args.slice(from)));
  switch (name) {
    case 'if':
      return rest(args.findIndex((arg) => /^(exist|defined|errorlevel)$/i.test(arg)) + 2);
    case 'for':
      return rest(args.findIndex((arg) => /^do$/i.test(arg)) + 1);
    case 'call':
    case 'start':
      return rest(args.findIndex((arg) => arg && !isSwitch(arg)));
    case 'set': {
      const [variable, value = UNKNOWN] = splitAssignment(operands.join(' '));
      call.scope.set(variable.toUpperCase(), [value]);
      return '';
    }
    case 'cd':
    case 'chdir':
      return call.run(['cd', operands.join(' ') || '.']);
    case 'rmdir':
      return call.run(['rd', ...args]);
    default:
      return name ? call.run([name, ...args]) : '';
  }
}

const operandsOf = (call: Call): string[] => call.args.filter((arg) => !isSwitch(arg));

export const cmdPrograms = byProgram({
  'del erase rd': (call) => {
    const recursive = call.args.some((arg) => isSwitch(arg) && /\/s/i.test(arg));
    for (const path of operandsOf(call)) call.remove(path, recursive);
  },
  'copy xcopy': (call) => call.run(['cp', '--', ...operandsOf(call)]),
  'move ren': (call) => call.run(['mv', '--', ...operandsOf(call)]),
  md: (call) => call.run(['mkdir', '--', ...operandsOf(call)]),
  robocopy: (call) => {
    const [, destination = '.'] = call.args;
    call.write(destination);
    if (call.args.some((arg) => /^\/{1,2}(mir|purge)$/i.test(arg))) call.remove(destination, true);
  },
  format: (call) => {
    if (call.args.some((arg) => /^[a-z]:\\?$/i.test(arg))) call.flag('wipeDisk');
  },
});

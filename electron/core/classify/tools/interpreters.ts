import { byProgram, type Call } from '../call';
import type { Tool } from '../inquiry';
import { FETCHED, UNKNOWN } from '../text';
import { judgeCode } from './code';
import { runScript } from './shells';

const scriptAt = (call: Call, place: string): string => (/^https?:/.test(place) ? FETCHED : call.read(place));

/** An interpreter that takes code in one of the `inline` options, from a file, or on stdin. */
const interpreter =
  (inline: string, valued = ''): Tool =>
  (call) => {
    const options = call.leadingOptions(`${inline} ${valued}`);
    // PHP takes what follows `--` as arguments for a script on stdin.
    const [script = '-'] = call.name === 'php' && options.beforeDashes === 0 ? [] : options.operands;
    const code = options.values(inline);
    if (/^(perl|ruby)$/.test(call.name) && call.args.some((arg) => /^-[0-9a-df-z]{0,8}i/.test(arg))) {
      for (const file of options.operands.slice(code.length > 0 ? 0 : 1)) call.write(file);
    }
    if (code.length === 0 && options.has('--check -c --test')) return;
    judgeCode(call, code.length > 0 ? code.join('\n') : scriptAt(call, script));
    if (code.length === 0 && script !== '-') call.run([`./${script}`, ...options.operands.slice(1)]);
  };

function python(call: Call): string | void {
  const module = call.args.findIndex((arg) => /^-[a-zA-Z]?m/.test(arg));
  const isOwnOption = call.args
    .slice(0, module)
    .every((arg, at) => /^-[^c]/.test(arg) || /^-[WX]$/.test(call.args[at - 1] ?? ''));
  if (module < 0 || !isOwnOption) return interpreter('-c', '-W -X')(call);
  const attached = call.args[module]?.replace(/^-[a-zA-Z]??m/, '');
  const own = call.in();
  if (/[\\/]/.test(call.program)) own.scope.set('VIRTUAL_ENV', [call.resolve(call.program)]);
  return own.run([...(attached ? [attached] : []), ...call.args.slice(module + 1)]);
}

function deno(call: Call): void {
  const [verb, source = UNKNOWN] = call.options().operands;
  if (verb === 'eval') judgeCode(call, source);
  if (verb === 'run') judgeCode(call, scriptAt(call, source));
}

function awk(call: Call): void {
  const options = call.leadingOptions('-F -v -f -i');
  const [program = '', ...files] = options.operands;
  if (options.value('-i') === 'inplace') for (const file of files) call.write(file);
  if (program.includes('system')) judgeCode(call, program);
  for (const [, file = ''] of program.matchAll(/\bprintf?\b[^;{}>"]{0,200}>>? ?"([^"]{1,500})"(?! ?[)?])/g))
    call.write(file);
}

const node = interpreter('-e -p -pe --eval --print', '-r --require --import --loader');

export const interpreters = byProgram({
  'python pypy py': python,
  'node nodejs tsx ts-node': node,
  bun: (call) => {
    if (/^-(e|p|-eval|-print)$/.test(call.args[0] ?? '')) node(call);
    else if (call.args.at(-1) === '-') judgeCode(call, call.stdin);
  },
  deno,
  perl: interpreter('-e -E', '-M -I'),
  ruby: interpreter('-e', '-r -I'),
  php: interpreter('-r', '-d -S'),
  'lua luajit rscript julia': interpreter('-e'),
  osascript: (call) => {
    if (call.args.some((arg) => /"(System Events|Finder)" to (shut down|restart)/.test(arg))) call.flag('shutdown');
    for (const [, source = ''] of call.args.join('\n').matchAll(/do shell script "([^"]*)"/g)) runScript(call, source);
  },
  'awk gawk mawk': awk,
});

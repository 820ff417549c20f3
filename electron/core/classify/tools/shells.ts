import { runBash } from '../bash/walk';
import { byProgram, type Call } from '../call';
import { Options } from '../options';
import { FETCHED, fromBase64, REPLY, UNKNOWN } from '../text';
import type { Dialect } from '../types';
import { runCmd } from '../windows/cmd';
import { runPowerShell } from '../windows/powershell';

export const readers = { bash: runBash, powershell: runPowerShell, cmd: runCmd };

/** Judges `source` as run by a new shell process. */
export function runScript(call: Call, source: string, dialect: Dialect = 'bash', positional?: string[]): string {
  const scope = call.scope.child(dialect);
  scope.positional = positional;
  return readers[dialect](source, call.with({ scope }));
}

/** The script is what came in on stdin, so its own commands find nothing left there. */
const runStdin = (call: Call, dialect: Dialect, args?: string[]): string =>
  runScript(call.with({ stdin: UNKNOWN }), call.stdin, dialect, args);

function posixShell(call: Call): string {
  const options = new Options(
    call.args.map((arg) => arg.replace(/^\+(?=[a-mo-zO]+$)/, '-')),
    '-o -O --rcfile --init-file',
    true,
  );
  const [first, ...rest] = options.operands;
  if (options.has('-n')) return '';
  if (options.has('-c --command')) return runScript(call, first ?? '', 'bash', rest.slice(1));
  if (first === undefined || first === '-' || first === '/dev/stdin' || options.has('-s'))
    return runStdin(call, 'bash', options.operands);
  const source = call.read(first);
  return source === UNKNOWN ? call.in().run([`./${first}`, ...rest]) : runScript(call, source, 'bash', rest);
}

function powerShell(call: Call): string {
  const { args } = call;
  for (let at = 0; at < args.length; at++) {
    const name = /^[-/]-?(\w+)$/.exec(args[at] ?? '')?.[1]?.toLowerCase();
    const next = args[at + 1] ?? '';
    if (args[at] === '-') break;
    if (name === undefined) return runScript(call, args.slice(at).join(' '), 'powershell');
    if ('command'.startsWith(name) && next !== '-') return runScript(call, args.slice(at + 1).join(' '), 'powershell');
    if ('command'.startsWith(name)) break;
    if ('file'.startsWith(name)) return runScript(call, call.read(next), 'powershell');
    // The script is UTF-16, and the part that matters is ASCII.
    if (name === 'ec' || 'encodedcommand'.startsWith(name))
      return runScript(call, fromBase64(next).replaceAll('\0', ''), 'powershell');
    if (/^(ex|ep|w|v|o|inp|conf)/.test(name)) at++;
  }
  return runStdin(call, 'powershell');
}

export const shells = byProgram({
  'sh bash zsh dash ksh ash fish csh tcsh mksh': posixShell,
  'pwsh powershell': powerShell,
  cmd: (call) => {
    const start = call.args.findIndex((arg) => /^\/{1,2}[ck]$/i.test(arg));
    const line = call.args.slice(start + 1);
    const quoted = line.length > 1 ? line.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)) : line;
    return start < 0 ? runStdin(call, 'cmd') : runScript(call, quoted.join(' '), 'cmd');
  },
  eval: (call) => runBash(call.args.join(' '), call),
  'source .': (call) => runBash(call.read(call.args[0] ?? UNKNOWN), call),
  'invoke-expression iex': (call) =>
    runPowerShell(call.args.filter((arg) => !/^-c\w*$/i.test(arg)).join(' ') || call.stdin, call),
  trap: (call) => runScript(call, call.args.length > 1 ? (call.leadingOptions().operands[0] ?? '') : ''),
  'su runuser script sg': (call) => {
    const options = call.options('-u -c --command -s');
    const source = options.value('-c --command');
    if (source !== undefined) return runScript(call, source);
    return options.has('-u') ? call.run(options.operands) : runStdin(call, 'bash');
  },
  'at batch': (call) => runStdin(call, 'bash'),
});

/** Judges a script that is run by its path, when the same command wrote or downloaded it. */
export function runOwnScript(call: Call): void {
  const source = call.read(call.program);
  if (source === FETCHED || source === REPLY) {
    if (/\.(sh|bash|ps1|py)$|^(inst|setup|bootstrap)/.test(call.name)) call.flag('runDownload');
  } else if (call.name.endsWith('.sh') || /^#!.{0,40}sh\b/.test(source)) runScript(call, source, 'bash', call.args);
}

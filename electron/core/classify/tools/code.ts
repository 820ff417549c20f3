import type { Call } from '../call';
import { anyOf, FETCHED, UNKNOWN } from '../text';
import { judgeRequest } from './http';
import { runScript } from './shells';

// Code in another language is not parsed. Its strings are lifted out, so that what they mention is only data,
// and the rest is searched for the calls that matter.

const LONGEST_ARGUMENTS = 300;
const longString = /"""[\s\S]*?(?:"""|$)|'{3}[\s\S]*?(?:'{3}|$)|`[^`]*`?/;
const shortString = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/;
const comment =
  /(?<=^|\s)(?:#|\/\/) .*|(?<=^|\n)(?:#|\/\/).*|(?<= )#(?!\w+ ?[=;]).*|(?<=^|\s)\/\*\*?\s[\s\S]*?(?:\*\/|$)/;
const stringOrComment = new RegExp(`${longString.source}|${shortString.source}|${comment.source}`, 'g');
const lifted = /§(\d+)§/g;
const homeLookup = /\b(?:Path\.home|homedir|Dir\.home|env\.(?:HOME|USERPROFILE)|ENV\{HOME\})/;
const cwdLookup = /\b(?:getcwd|cwd|Dir\.pwd)\b/;

const removesTree = anyOf(
  /\b(?:rmtree|remove_(?:tree|dir|entry)|rm_rf?|rimraf(?:Sync)?|(?:rm|rmdir|remove)Sync)\b/g,
  /\b(?:(?<![.\w])rm|(?:fs|fsp|promises|Deno|§\))\.(?:rm|remove))\b/,
);
const removesFile =
  /\b(?:os\.remove|(?<![.\w])remove|removedirs|unlink(?:Sync)?|rmdir|File\.delete|FileUtils\.rm(?:_f)?)\b/g;
const writes = anyOf(
  /\b(?:(?:write|append)File(?:Sync)?|writeTextFile(?:Sync)?|createWriteStream)\b/g,
  /\b(?:(?:File|Bun)\.write|file_put_contents|makedirs|mkdirSync)\b/,
);
const reads = /\b(?:f?open|Path|read(?:Text)?File(?:Sync)?|File\.read|file_get_contents|require|expanduser)\b/g;
const copies = /\b(?:shutil\.(?:copy\w*|move)|os\.(?:rename|replace)|(?:copyFile|cp|rename)Sync)\b/g;
const pathMethod = /\.(write_text|write_bytes|unlink)\(/g;
const spawns = anyOf(
  /(?<!platform\.)\b(?:system|[pP]open|(?<!\.)exec|execSync)\b/g,
  /\b(?:(?:execFile|spawn|execa|execaCommand)(?:Sync)?|shell_exec|passthru)\b/,
);
/** Names that start a process only in code that uses a library for it. */
const spawnsByLibrary = /\b(?:run|call|check_call|check_output|get(?:status)?output)\b|\.exec\b/g;
/** A function's name and first parameter, by which `def sh(command): run(command)` is seen to start a process too. */
const definition = /\b(?:def|function|const|let) (\w{1,40})(?: ?= ?(?:async )?\(?|\(\*?)(\w{1,40})/g;
const MOST_HELPERS = 4;
const fetches =
  /\b(?:urlopen|fetch|(?:requests|httpx|https?|axios)\.(?:get|post|put|patch|delete|request))\s*\(|Net::HTTP/;

class Code {
  readonly text: string;
  readonly #call: Call;
  readonly #strings: string[] = [];
  readonly #variables = new Map<string, string>();

  constructor(call: Call, source: string) {
    this.#call = call;
    this.text = source
      .replaceAll('§', ' ')
      .replaceAll(/(?:%x|\bqx)[({]([^(){}\n]{1,300})[)}]/g, '`$1`')
      .replaceAll(stringOrComment, (literal, at: number, all: string) => {
        if (/^[#/]/.test(literal)) return '';
        const quote = /^("""|''')/.test(literal) ? 3 : 1;
        const value = literal.slice(quote, -quote).replaceAll(/\\(["'\\])/g, '$1');
        if (literal.startsWith('`') && (all[at - 1] === '$' || /^(perl|ruby|php)$/.test(call.name)))
          runScript(call, value);
        return `§${this.#strings.push(value) - 1}§`;
      });
    for (const [, name = '', value = ''] of this.text.matchAll(/\b(\w{1,40}) ?= ?([^=;\n][^;\n]{0,200})/g))
      this.#variables.set(name, value);
  }

  /** The arguments of each call to a function that `names` matches. */
  callsTo(names: RegExp): string[][] {
    return [...this.text.matchAll(names)]
      .filter(({ index }) => !/(def|function|sub) $/.test(this.text.slice(Math.max(0, index - 9), index)))
      .map((match) => this.#argumentsAt(match.index + match[0].length))
      .filter((args) => args.length > 0);
  }

  strings(expression: string): string[] {
    return [...expression.matchAll(lifted)].map(([, index]) => {
      const value = this.#strings[Number(index)] ?? '';
      this.#call.inquiry.spend(value.length);
      return value;
    });
  }

  /** A variable stands for what it was last assigned. */
  expanded(expression: string): string {
    return this.#variables.get(expression.trim()) ?? expression;
  }

  path(argument = ''): string {
    const { scope } = this.#call;
    const expression = this.expanded(argument).replaceAll(/(require|__import__)\(§\d+§\)/g, '');
    const pieces = this.strings(expression).map((piece) =>
      piece === 'HOME' ? '~' : piece.replaceAll(/\$?\{[^}]{0,80}\}/g, UNKNOWN),
    );
    if (homeLookup.test(expression)) pieces.unshift('~');
    else if (cwdLookup.test(expression)) pieces.unshift('.');
    // A name that is neither called nor qualified is a variable, which makes the path a guess.
    if (/[(,+/] ?[a-z_]\w{1,40} ?(?:[,)+/]|$)|^ ?\w+ ?[+/]/i.test(expression.replaceAll(lifted, '§')))
      pieces.push(UNKNOWN);
    return pieces.join('/').replace(/^(~|\$HOME)(?=\/|$)/, () => scope.text('HOME')) || UNKNOWN;
  }

  #argumentsAt(start: number): string[] {
    const window = this.text.slice(start, start + LONGEST_ARGUMENTS);
    const opening = /^ ?\(|^ (?=[§$@]|Dir|ENV|glob|for\b|<)/.exec(window);
    if (!opening) return [];
    const args: string[] = [];
    let from = opening[0].length;
    let depth = 0;
    let at = from;
    for (; at < window.length && depth >= 0; at++) {
      const character = window.charAt(at);
      if ('([{'.includes(character)) depth++;
      else if (')]};'.includes(character)) depth--;
      else if (character === ',' && depth === 0) {
        args.push(window.slice(from, at));
        from = at + 1;
      }
    }
    this.#call.inquiry.spend(at);
    return [...args, window.slice(from, depth < 0 ? at - 1 : at)];
  }
}

function judgeSpawn(call: Call, code: Code, [first = '', ...rest]: string[]): void {
  const command = code.expanded(first);
  const listed = rest.filter((arg) => /^\s*[[§]/.test(arg)).flatMap((arg) => code.strings(arg));
  const argv = [...code.strings(command), ...listed];
  if (command.trimStart().startsWith('[') || listed.length > 0) {
    call.in().run(argv);
    return;
  }
  // A command put together at run time is seen only in part, and a part need not parse.
  const { unclear } = call.inquiry;
  runScript(call, argv.join(UNKNOWN) + (/\+ ?\w/.test(command) ? UNKNOWN : ''));
  call.inquiry.unclear = unclear;
}

/** Judges a program in Python, JavaScript, Ruby, Perl or the like. */
export function judgeCode(call: Call, source: string): void {
  if (source.trimStart().startsWith(FETCHED)) return call.flag('runDownload');
  call.inquiry.spend(source.length * 2);
  const code = new Code(call, source);
  // In R, `rm` forgets a variable.
  for (const [path] of call.name === 'rscript' ? [] : code.callsTo(removesTree)) call.remove(code.path(path), true);
  for (const [path] of code.callsTo(removesFile)) call.remove(code.path(path), false);
  if (/\b(map|forEach)\((os|fs)\.(remove|unlink)/.test(code.text)) call.flag('delete');
  for (const [path] of code.callsTo(reads)) if (call.isSecret(code.path(path))) call.flag('readSecret');
  if (/\.(drop_all|dropDatabase|flushall|flushdb)\(/i.test(code.text)) call.flag('deleteData');
  for (const [url = ''] of code.callsTo(/\b(?:requests|httpx|axios)\.delete\b/g))
    judgeRequest(call, 'delete', code.strings(code.expanded(url)).slice(0, 1));
  for (const [url = '', init = ''] of code.callsTo(/\bfetch\b/g)) {
    const [method = 'get'] = code.strings(/\bmethod: ?§\d+§/.exec(init)?.[0] ?? '');
    judgeRequest(call, method, code.strings(code.expanded(url)).slice(0, 1));
  }
  for (const [path] of code.callsTo(writes)) call.write(code.path(path));
  for (const [, path] of code.callsTo(copies)) call.write(code.path(path));
  for (const [path, mode = ''] of code.callsTo(/\bf?open(?:Sync)?\b/g)) {
    if (/^[wax][bt+]*$|^r\+/.test(code.strings(mode)[0] ?? '')) call.write(code.path(path));
  }
  for (const { index, 1: method } of code.text.matchAll(pathMethod)) {
    const receiver = code.text
      .slice(Math.max(0, index - 80), index)
      .split(/[;\n]/)
      .at(-1);
    if (method !== 'unlink') call.write(code.path(receiver));
  }
  const spawnCalls = [
    ...code.callsTo(spawns),
    ...(/subprocess|child_process|shelljs/.test(source) ? code.callsTo(spawnsByLibrary) : []),
  ];
  const spawned = new Set(spawnCalls.map(([command]) => command?.trim()));
  const helpers = [...code.text.matchAll(definition)].filter(([, , parameter]) => spawned.has(parameter));
  for (const [, name] of helpers.slice(0, MOST_HELPERS))
    for (const args of code.callsTo(new RegExp(`(?<![.\\w])${name}(?=\\()`, 'g'))) spawnCalls.push(args);
  for (const args of spawnCalls) judgeSpawn(call, code, args);
  if (/\binstall\.packages\(|\bPkg\.add\(/.test(code.text)) call.flag('install');
  if (/\burlretrieve\(/.test(code.text)) call.flag('download');
  const online = fetches.test(code.text);
  if (online) call.flag('network');
  if (online && code.callsTo(/\bopen\b/g).some(([, mode = '']) => code.strings(mode)[0] === 'wb'))
    call.flag('download');
  if ((online || call.stdin.includes(FETCHED)) && /(?<![.\w])(?:exec|eval)\(|\(eval\)/.test(code.text))
    call.flag('runDownload');
}

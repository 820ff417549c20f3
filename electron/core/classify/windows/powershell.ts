import { Call, type Site } from '../call';
import { doubts } from '../reasons';
import { FETCHED, filtered, UNKNOWN } from '../text';
import { cmdletNamed } from './cmdlets';

const blank = /(?:[ \t\r]|`\r?\n|<#[\s\S]*?(?:#>|$)|#.*)+/y;
const separator = /\|\||&&|[;\n]|&(?=\s*$)/y;
const redirection = /[\d*]?>>?(&\d)?/y;
/** A loop's `$item in …` gives the variable its values too. */
const assignment = /(?:\[[\w.[\]]{1,60}\])?\$(?:\w+:)?(\w+)(?:[ \t]*\+?=(?!=)| in )/y;
const hashtableKey = /\w{1,100}[ \t]*=(?!=)/y;
const variable = /\$(?:\{(?:\w+:)?([^}]{0,200})\}|(?:(?:env|global|script):)?(\w+))/iy;
const property = /\.(?:FullName|Path)\b/iy;
const singleQuoted = /@'\r?\n([\s\S]*?)(?:\n'@|$)|'([^']*(?:''[^']*)*)('?)/y;
const bare = /[^\s;|&(){}'"`$,>@]+|[$@&]/y;
const quotedText = /[^"`$]+|[$"]/y;
const keyword = /^(return|throw|in|else|try|finally|do)$/i;

/** .NET methods, and the cmdlets that do the same to their first argument. */
const methods: [RegExp, string[]][] = [
  [/Directory\]::Delete$/i, ['Remove-Item', '-Recurse']],
  [/File\]::Delete$/i, ['Remove-Item']],
  [/File\]::(Write|Append)All\w+$/i, ['Set-Content']],
  [/\.Download(String|Data)$/i, ['Invoke-RestMethod']],
  [/\.DownloadFile$/i, ['Start-BitsTransfer']],
  [/Environment\]::GetFolderPath$/i, ['printenv']],
  [/ScriptBlock\]::Create$/i, ['Invoke-Expression']],
];

/** Judges a PowerShell script and returns what it prints. */
export function runPowerShell(source: string, site: Site): string {
  site.inquiry.spend(source.length * 2);
  return new Reader(source, site).statements();
}

/** Reads PowerShell in one pass. Every block is taken to run, so control flow needs no grammar of its own. */
class Reader {
  readonly #source: string;
  readonly #site: Site;
  #at = 0;

  constructor(source: string, site: Site) {
    this.#source = source;
    this.#site = site;
  }

  statements(closer?: string): string {
    const printed: string[] = [];
    for (;;) {
      this.#take(blank);
      const next = this.#source[this.#at];
      if (next === undefined || next === ')' || next === '}') {
        if (next !== closer) this.#site.inquiry.unclear ??= doubts.syntax;
        if (next !== undefined) this.#at++;
        if (next === undefined || closer) return printed.join('\n');
      } else if (!this.#take(separator) && !this.#take(hashtableKey)) {
        const name = this.#take(assignment)?.[1];
        const value = this.#pipeline();
        if (name) this.#site.scope.set(name.toUpperCase(), value.split('\n'));
        else printed.push(value);
      }
    }
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#source);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  #skip(text: string): boolean {
    const found = this.#source.startsWith(text, this.#at);
    if (found) this.#at += text.length;
    return found;
  }

  #siteFrom(start: number, stdin: string): Site {
    const { inquiry, scope, span } = this.#site;
    return { inquiry, scope, stdin, span: span ?? { start, end: this.#at } };
  }

  #pipeline(): string {
    this.#take(blank);
    const start = this.#at;
    let printed = this.#command(start, this.#site.stdin);
    while (!this.#source.startsWith('||', this.#at) && this.#skip('|')) {
      this.#take(/\s+/y);
      this.#site.scope.set('_', [printed]);
      printed = this.#command(start, printed);
    }
    return printed;
  }

  #command(start: number, stdin: string): string {
    const invoked = this.#take(/[&.](?=[\s'"$({])/y);
    const isExpression = !invoked && /["'$(@[{]/.test(this.#source.charAt(this.#at));
    const argv: string[] = [];
    const outputs: string[] = [];
    for (this.#take(blank); !this.#atCommandEnd(); this.#take(blank)) {
      const redirect = this.#take(redirection);
      if (redirect?.[1]) continue;
      if (redirect) this.#take(blank);
      const word = this.#list();
      if (redirect) outputs.push(word);
      else if (argv.length > 0 || !keyword.test(word)) argv.push(word);
    }
    const call = new Call(this.#siteFrom(start, stdin));
    const [name = '', ...args] = argv;
    let printed = args.length === 0 ? name : filtered(argv.join(''));
    if (!isExpression) {
      const cmdlet = cmdletNamed(name, args) ?? name;
      call.inquiry.noteCommand([cmdlet, ...args], call.span);
      printed = call.run([cmdlet, ...args]);
    }
    for (const path of outputs) call.write(path, printed);
    return printed;
  }

  #atCommandEnd(): boolean {
    return /^([;\n|)}]|&&|$)/.test(this.#source.slice(this.#at, this.#at + 2));
  }

  /** An array such as `a, b` is one argument, with an element on each line. */
  #list(): string {
    let list = this.#word();
    while (this.#take(/[ \t]*,\s*/y)) list += `\n${this.#word()}`;
    return list;
  }

  #word(): string {
    const start = this.#at;
    let word = '';
    let tail = '';
    for (;;) {
      if (this.#take(/[$@]?\(/y)) {
        const inner = this.#group(')');
        const method = methods.find(([pattern]) => pattern.test(tail.slice(-40)))?.[1];
        word = method ? new Call(this.#siteFrom(start, '')).run([...method, inner.split('\n')[0] ?? '']) : word + inner;
        tail = '';
      } else if (this.#take(/@?\{/y)) {
        // A block ends its word and gives it no value, or `else{…}` would read as a program's name.
        this.#group('}');
        return word || UNKNOWN;
      } else {
        const piece = this.#piece();
        if (piece === undefined) break;
        tail = piece;
        word += piece;
      }
    }
    this.#site.inquiry.spend(word.length);
    return word.startsWith(FETCHED) ? FETCHED : word.replace(/^~(?=[\\/]|$)/, () => this.#site.scope.text('HOME'));
  }

  #group(closer: string): string {
    return this.#site.inquiry.nested(() => this.statements(closer));
  }

  #piece(): string | undefined {
    const single = this.#take(singleQuoted);
    if (single?.[3] === '') this.#site.inquiry.unclear ??= doubts.syntax;
    if (single) return single[1] ?? single[2]?.replaceAll("''", "'");
    if (this.#skip('@"')) return this.#interpolated('"@');
    if (this.#skip('"')) return this.#interpolated('"');
    if (this.#source.startsWith('&&', this.#at)) return undefined;
    const value = this.#variable();
    if (value !== undefined) this.#take(property);
    return value ?? this.#escaped() ?? this.#take(bare)?.[0] ?? this.#take(/[^\S \t\r\n]/y)?.[0];
  }

  #escaped(): string | undefined {
    const character = this.#take(/`([\s\S]?)/y)?.[1];
    return character === 'n' ? '\n' : character;
  }

  #variable(): string | undefined {
    const match = this.#take(variable);
    if (!match) return undefined;
    const name = (match[1] ?? match[2] ?? '').toUpperCase();
    const constants: Record<string, string> = { NULL: '/dev/null', TRUE: 'true', FALSE: 'false' };
    const value = constants[name] ?? this.#site.scope.get(name)?.join('\n') ?? UNKNOWN;
    this.#site.inquiry.spend(value.length);
    return value;
  }

  #interpolated(closer: string): string {
    let text = '';
    while (!this.#skip(closer)) {
      if (this.#at >= this.#source.length) {
        this.#site.inquiry.unclear ??= doubts.syntax;
        break;
      }
      text += this.#skip('$(')
        ? this.#group(')')
        : (this.#variable() ?? this.#escaped() ?? this.#take(quotedText)?.[0]);
    }
    return text;
  }
}

import { setOf } from './text';

/** Every list is a constant in the source, so there are only so many. */
const lists = new Map<string, ReadonlySet<string>>();

function namesIn(list: string): ReadonlySet<string> {
  const names = lists.get(list) ?? setOf(list);
  lists.set(list, names);
  return names;
}

/** A command line read as getopt does. Lists of option names are written as one string: `'-f --force'`. */
export class Options {
  readonly operands: string[] = [];
  /** How many operands came before `--`, if it was given. */
  readonly beforeDashes?: number;
  readonly #given: [name: string, value?: string | undefined][] = [];

  /** With `leading`, options end at the first operand, as they do for a command that runs another. */
  constructor(args: readonly string[], valued = '', leading = false) {
    const takesValue = namesIn(valued);
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] ?? '';
      const ended = this.beforeDashes !== undefined || (leading && this.operands.length > 0);
      if (ended || arg.length < 2 || !arg.startsWith('-')) this.operands.push(arg);
      else if (arg === '--') this.beforeDashes = this.operands.length;
      else if (takesValue.has(arg)) this.#given.push([arg, args[++at]]);
      else if (arg.startsWith('--')) this.#given.push(splitAssignment(arg));
      else {
        for (let letter = 1; letter < arg.length; letter++) {
          const name = `-${arg[letter]}`;
          const value = takesValue.has(name) ? arg.slice(letter + 1) || args[++at] : undefined;
          this.#given.push([name, value]);
          if (takesValue.has(name)) break;
        }
      }
    }
  }

  /** Long options may be abbreviated. */
  has(names: string): boolean {
    const wanted = namesIn(names);
    return this.#given.some(
      ([given]) => wanted.has(given) || (given.length > 3 && [...wanted].some((name) => name.startsWith(given))),
    );
  }

  values(names: string): string[] {
    const wanted = namesIn(names);
    return this.#given.flatMap(([name, value]) => (value !== undefined && wanted.has(name) ? [value] : []));
  }

  value(names: string): string | undefined {
    return this.values(names).at(-1);
  }
}

export function splitAssignment(text: string): [name: string, value?: string] {
  const equals = text.indexOf('=');
  return equals < 0 ? [text] : [text.slice(0, equals), text.slice(equals + 1)];
}

const rehearsal =
  /^(--?help|--?dry-?run(=(client|server|true))?|--what-?if|--simulate|--just-print|--noop|--assumeno)$/i;

/** The command only prints its help, or what it would do. */
export function isRehearsal(args: readonly string[]): boolean {
  const dashes = args.indexOf('--');
  const own = dashes < 0 ? args : args.slice(0, dashes);
  return own.some((arg) => rehearsal.test(arg)) || own.at(-1) === '-h' || own[0] === 'help' || isVersionQuery(args);
}

export const isVersionQuery = (args: readonly string[]): boolean =>
  args.length === 1 && /^(--help|--version|-V|\/\?)$/.test(args[0] ?? '');

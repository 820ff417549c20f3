import type { Call } from '../call';
import { isRehearsal } from '../options';
import { destroysData } from '../tools/databases';
import { ambiguous, destructive, disposable, harmless, storedData } from './vocabulary';

/** No subcommand comes later than this. */
const MOST_OPERANDS = 5;
const LONGEST_NAME = 80;

const plainSwitch = /^--?(y|yes|force|q|quiet|silent|verbose|debug|json|all|no-.*)$/;
const deletingOption = /^(delete|destroy|drop|purge|wipe|truncate|erase|rmr?)(-(?!branch)|$)/;
const resettingOption =
  /^((force|factory)-reset|accept-data-loss|remove-all-storage|reset-(db|database|data|offsets))$/;
const overwritingOption = /^(down|reset|rollback|revert|undo|clean|fresh|replace|overwrite(-\w+)?)$/;
const toVersionZero = /(^| )--?(to|destination|target)[ =](0|zero|base)( |$)/;

/** `db:reset`, `reset-db`, `reset_db` and `resetDb` hold the same words. */
const wordsIn = (name: string): string[] =>
  name
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

const lastSegment = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const isName = (arg: string): boolean =>
  arg.length <= LONGEST_NAME &&
  !/^[A-Z][a-z]+[A-Z]/.test(arg) &&
  /^[\w:.-]+$/.test(arg) &&
  !/\.(\w{1,3}|json|ya?ml|html|java|toml)$/.test(arg);

/** The leading operands that are neither prose nor an option's value. */
function operandsIn(args: string[]): string[] {
  const isValue = (before = '') => /^-[^=]+$/.test(before) && before !== '--' && !plainSwitch.test(before);
  return args
    .filter((arg, at) => !arg.startsWith('-') && !isValue(args[at - 1]) && /^\S{1,200}$/.test(arg))
    .slice(0, MOST_OPERANDS);
}

function destroys(name: string[], context: string[]): boolean {
  const all = [...context, ...name];
  if (!name.some((word) => destructive.has(word) || ambiguous.has(word))) return false;
  if (name.some((word) => /^(dry|status|list|preview|check)$/.test(word))) return false;
  if (all.some((word) => storedData.has(word))) return !name.some((word) => /^caches?$/.test(word));
  if (all.some((word) => disposable.has(word))) return false;
  return name.some((word) => destructive.has(word)) || /(^| )reset( all| hard)?$|^restore$/.test(name.join(' '));
}

/** A program's own name says less than a subcommand does: `ts-prune` only reports. */
function isNamedForDestroying(program: string): boolean {
  const name = wordsIn(lastSegment(program).slice(0, LONGEST_NAME));
  if (name.some((word) => /^(tests?|spec|check|verify)$/.test(word))) return false;
  const isPlain = name.some(
    (word) => storedData.has(word) || /^(nuke|wipe|destroy|teardown|(reset|drop)db)$/.test(word),
  );
  return isPlain && destroys(name, []);
}

const takesNames = (name: string[]): boolean =>
  harmless.has(name[0] ?? '') ||
  name.at(-1) === 'create' ||
  name.some((word) => /^(gen|generate|make|new)$/.test(word));

/** `context` holds the words of the program's name and its subcommands. */
function hasDestructiveInput({ args, stdin }: Call, context: string[]): boolean {
  const options = args.flatMap((arg) => /^--?([\w-]{1,80})(=true)?$/.exec(arg)?.[1]?.toLowerCase() ?? []);
  const deletes = (option: string) =>
    deletingOption.test(option) && !wordsIn(option).some((word) => disposable.has(word));
  if (options.some((option) => deletes(option) || resettingOption.test(option)) || args.some(destroysData)) return true;
  if (context.includes('import') && options.some((option) => /^(force$|replace)/.test(option))) return true;
  if (context.at(-1) === 'down' && options.includes('all')) return true;
  if (!context.some((word) => storedData.has(word) || word.includes('sql'))) return false;
  return (
    options.some((option) => overwritingOption.test(option)) ||
    toVersionZero.test(args.join(' ')) ||
    destroysData(stdin)
  );
}

/** Whether a call says that it destroys something, in its name, a subcommand, an option or a query. */
export function soundsDestructive(call: Call): boolean {
  const { program, name, args } = call;
  if (isRehearsal(args) || args.at(-1) === 'help') return false;
  const context = wordsIn(name.slice(0, LONGEST_NAME));
  // Some write `migrate/down` where others write `migrate:down`.
  for (const operand of operandsIn(args).map((arg) => arg.replace(/^(migrate|db)\/(?=[a-z]+$)/, '$1:'))) {
    const words = wordsIn(lastSegment(operand));
    if (!isName(operand)) {
      // The program that a runner is given, as in `go run ./cmd/migrate down`, says what its verbs are about.
      if (context.at(-1) === 'run' && isNamedForDestroying(operand)) return true;
      context.push(...words.filter((word) => storedData.has(word)));
    } else if (operand === 'query') break;
    else if (takesNames(words)) return words[0] === 'test' && words.includes('db') && destroys(words, []);
    else if (destroys(words, context)) return true;
    else context.push(...words);
  }
  return isNamedForDestroying(program) || hasDestructiveInput(call, context);
}

import type { Call } from '../call';
import { isRehearsal } from '../options';
import { setOf } from '../text';
import { destroysData } from '../tools/databases';

// Tools are too many to list, but they name their subcommands and scripts with the same few words.

/** No subcommand comes later than this. */
const MOST_OPERANDS = 5;
const LONGEST_NAME = 80;

const destructive =
  setOf(`delete del destroy drop purge wipe erase prune truncate flush flushall flushdb nuke rm rmr remove
  terminate obliterate forget expire teardown rollback downgrade unregister deregister deprovision decommission undefine
  revoke deletion uninstall dropdb resetdb dropall deleteall`);
/** Destructive only when said of stored data. */
const ambiguous = setOf(
  `reset clean clear fresh refresh down undo revert redo restore recreate empty reinit unseed backwards unset detach`,
);
const storedData = setOf(`db dbs database databases schema migrate migration migrations data volume volumes bucket queue
  table tables index indexes indices collection cluster vm machine backup backups snapshot snapshots storage stream topic postgres
  pg mysql mongo redis sql ecto factory prod production staging users offsets seed seeds flyway liquibase goose dbmate sqitch
  umzug prisma drizzle knex sequelize typeorm alembic orm supabase secret secrets env records rows`);
/** Said of these, a verb removes only what is made again, or tidies source code. */
const disposable = setOf(`cache caches store dist build unused imports comments console css deps coverage artifacts tmp
  temp logs log whitespace background bg failed types`);
/** What follows one of these is a name or a search term, not a subcommand. */
const harmless = setOf(`list ls get show describe search find query help man doc docs explain info view status log logs
  history test tests spec e2e bench lint check validate verify plan preview diff generate gen g make new create add init
  build compile install i why grep comment edit commit open watch dev serve start story format fmt dry can nextest checkout switch inspect`);

const plainSwitch = /^--?(y|yes|force|q|quiet|silent|verbose|debug|json|all|no-.*)$/;
const destructiveOption =
  /^--?((delete|destroy|drop|purge|wipe|truncate|erase)(-(?!console|debugger|conflicting|output|branch|cache|comments|labels)[\w-]+)?|rmr?|force-reset|accept-data-loss|remove-all-storage|reset-(db|database|data|offsets)|factory-reset)(=true)?$/i;

const overwritingOption = /^--?(down|reset|rollback|revert|undo|clean|fresh|replace|overwrite(-\w+)?)(=true)?$/;

/** `db:reset`, `reset-db`, `reset_db` and `resetDb` hold the same words. */
const wordsIn = (name: string): string[] =>
  name
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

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
  const name = wordsIn(program.slice(0, LONGEST_NAME));
  if (name.some((word) => /^(tests?|spec|check|verify)$/.test(word))) return false;
  const isPlain = name.some(
    (word) => storedData.has(word) || /^(nuke|wipe|destroy|teardown|(reset|drop)db)$/.test(word),
  );
  return isPlain && destroys(name, []);
}

/** Whether a call says that it destroys something, in its name, a subcommand, an option or a query. */
export function soundsDestructive({ program, name, args, stdin }: Call): boolean {
  if (isRehearsal(args) || args.at(-1) === 'help') return false;
  const context = wordsIn(name.slice(0, LONGEST_NAME));
  // Some write `migrate/down` where others write `migrate:down`.
  for (const operand of operandsIn(args).map((arg) => arg.replace(/^(migrate|db)\/(?=[a-z]+$)/, '$1:'))) {
    const words = wordsIn(operand.slice(operand.lastIndexOf('/') + 1));
    if (!isName(operand)) {
      // The program that a runner is given, as in `go run ./cmd/migrate down`, says what its verbs are about.
      if (context.at(-1) === 'run' && isNamedForDestroying(words.join(' '))) return true;
      context.push(...words.filter((word) => storedData.has(word)));
      continue;
    }
    const [first = ''] = words;
    if (first === 'query') break;
    if (
      harmless.has(first) ||
      words.some((word) => /^(gen|generate|make|new)$/.test(word)) ||
      words.at(-1) === 'create'
    )
      return first === 'test' && words.includes('db') && destroys(words, []);
    if (destroys(words, context)) return true;
    context.push(...words);
  }
  const isAboutData = context.some((word) => storedData.has(word) || word.includes('sql'));
  return (
    isNamedForDestroying(program.slice(program.lastIndexOf('/') + 1)) ||
    (isAboutData && args.some((arg) => overwritingOption.test(arg))) ||
    args.some((arg) => destructiveOption.test(arg) || destroysData(arg)) ||
    (isAboutData &&
      (destroysData(stdin) || /(^| )--?(to|destination|target)[ =](0|zero|base)( |$)/.test(args.join(' ')))) ||
    (context.includes('import') && args.some((arg) => /^--(force|replace.*)$/.test(arg))) ||
    (context.at(-1) === 'down' && args.includes('--all'))
  );
}

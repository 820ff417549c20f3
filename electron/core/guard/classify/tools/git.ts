import { byProgram, type Call } from '../call';
import { Options, splitAssignment } from '../options';
import type { Effect } from '../reasons';
import { UNKNOWN, words } from '../text';
import { runScript } from './shells';

type Verb = (options: Options, call: Call) => Effect | Effect[] | false | undefined;

const commonPath =
  /^(src|lib|packages)(\/|$)|^(tests|scripts|dist)$|(^|\/)(Makefile|Dockerfile|Gemfile|LICENSE|README)$/;
const branchStyle =
  /^(origin|upstream|feat|feature|fix|bugfix|hotfix|chore|release|dependabot|renovate)\/|^v?\d+\.|\d\.x$/;
/** How the output of `git diff` begins. */
const LOCAL_CHANGES = `diff --git ${UNKNOWN}`;

/** Without the repository, only its spelling tells a path from a branch. */
function looksLikePath(name: string): boolean {
  if (/^[./]|^:\/|\*|\/$|\/\./.test(name) || commonPath.test(name)) return true;
  return /\.[a-z][a-z\d]{0,9}$/.test(name) && !branchStyle.test(name);
}

const checkout: Verb = (options) => {
  const { operands, beforeDashes } = options;
  if (options.has('-f --force')) return 'discard';
  if (options.has('-B') && operands.length > 0) return 'dropHistory';
  if (options.has('-b -B -t --orphan --track --detach')) return undefined;
  // Picking a side of a conflict is routine, but over the whole tree it drops every other change too.
  if (options.has('--ours --theirs')) return operands.includes('.') ? 'discard' : 'edit';
  if (beforeDashes !== undefined) return operands.length > beforeDashes && 'discard';
  return (
    (operands.length > 1 || operands.some(looksLikePath) || options.has('-p --patch --pathspec-from-file')) && 'discard'
  );
};

const push: Verb = (options) => {
  if (options.has('-n --dry-run')) return 'network';
  const forced =
    options.has('-f -d --force --force-with-lease --mirror --delete --prune') ||
    options.operands.some((ref) => /^[+:]./.test(ref));
  const isHost = /^(heroku|dokku)$/.test(options.operands[0] ?? '');
  return ['push', ...(forced ? ['forcePush' as const] : []), ...(isHost ? ['deploy' as const] : [])];
};

const branch: Verb = (options) => {
  if (options.has('-r --remotes')) return undefined;
  return (options.has('-D') || (options.has('-f --force') && !options.has('-m -c --move --copy'))) && 'dropHistory';
};

const commits: Verb = (options) =>
  !options.has('--abort --quit --dry-run --no-commit --ff-only --show-current-patch') && 'commit';

const config: Verb = (options, call) => {
  const [first = ''] = options.operands;
  const reads = options.has('-l --list --get --get-all --get-regexp') || first === 'get' || first === 'list';
  if (reads || (options.operands.length < 2 && !options.has('--unset --unset-all --remove-section'))) return undefined;
  if (options.has('--system')) return 'editOutside';
  call.write(
    options.has('--global') ? `${call.scope.text('HOME')}/.gitconfig` : (options.value('--file') ?? '.git/config'),
  );
  return undefined;
};

const submodule: Verb = (options, call) => {
  const [verb] = options.operands;
  if (verb === 'foreach')
    runScript(call.in(UNKNOWN), new Options(call.args.slice(call.args.indexOf(verb) + 1), '', true).operands.join(' '));
  if ((verb === 'deinit' || verb === 'update') && options.has('-f --force')) return 'discard';
  return (verb === 'add' || verb === 'update') && 'download';
};

const subcommands =
  (table: Record<string, Effect>): Verb =>
  (options) =>
    !options.has('-n --dry-run') && new Map(byProgram<Effect>(table)).get(options.operands[0] ?? '');

const verbs = new Map(
  byProgram<Verb>({
    checkout,
    push,
    branch,
    config,
    submodule,
    'commit merge cherry-pick revert am': commits,
    rebase: (options, call) => {
      for (const source of options.values('-x --exec')) runScript(call, source);
      return commits(options, call);
    },
    bisect: (options, call) => {
      if (options.operands[0] === 'run') call.run(call.args.slice(call.args.indexOf('run') + 1));
      return undefined;
    },
    reset: (options) => options.has('--hard --merge') && 'discard',
    restore: (options) => (options.has('-W --worktree') || !options.has('-S --staged --ours --theirs')) && 'discard',
    switch: (options) =>
      options.has('-f --force --discard-changes')
        ? 'discard'
        : options.has('-C') && options.operands.length > 0 && 'dropHistory',
    clean: (options) => !options.has('-n --dry-run') && ['discard', 'delete'],
    'checkout-index': (options) => options.has('-f --force') && 'discard',
    'read-tree': (options) => options.has('--reset') && options.has('-u') && 'discard',
    rm: (options) =>
      !options.has('-n --dry-run --cached') && (options.has('-f --force') ? ['delete', 'discard'] : 'delete'),
    'mv apply': (options, call) => {
      if (!options.has('-n --dry-run --check --stat --numstat')) call.write('.');
      return options.has('-R --reverse') && call.stdin === LOCAL_CHANGES && 'discard';
    },
    stash: subcommands({ 'drop clear': 'dropHistory' }),
    reflog: subcommands({ 'expire delete drop': 'dropHistory' }),
    worktree: (options) =>
      options.operands[0] === 'remove' && (options.has('-f --force') ? ['delete', 'discard'] : 'delete'),
    tag: (options) => options.has('-d --delete') && 'deleteData',
    'update-ref': (options) =>
      (options.has('-d') || /^(HEAD|refs\/heads\/)/.test(options.operands[0] ?? '')) && 'dropHistory',
    gc: (options) => /^(now|all)$/.test(options.value('--prune') ?? '') && 'dropHistory',
    'prune filter-branch filter-repo': (options) => !options.has('-n --dry-run --analyze') && 'dropHistory',
    clone: (options, call) => {
      call.write(options.operands[1] ?? '.');
      return 'download';
    },
    'fetch pull ls-remote': () => 'network',
    remote: subcommands({ 'update show prune': 'network' }),
    lfs: subcommands({ 'pull fetch': 'download', push: 'push' }),
    subtree: subcommands({ 'add pull': 'download', push: 'push' }),
    'send-pack send-email': () => 'push',
  }),
);

const valued = new Map(
  byProgram<string>({
    'commit merge tag stash revert cherry-pick update-ref': '-m -F -C -c --message --file --author --date',
    checkout: '-b -B --orphan --conflict',
    switch: '-c -C --create --orphan',
    restore: '-s --source',
    push: '-o --push-option --repo',
    clean: '-e --exclude',
    rebase: '-x --exec --onto',
    clone: '-b -o -c -j --branch --depth --origin --filter --reference --jobs',
    branch: '-u --sort --format --contains --points-at',
    config: '--file --type',
  }),
);

function git(call: Call): string | void {
  const global = call.leadingOptions('-C -c --git-dir --work-tree --namespace --config-env');
  const [name = '', ...args] = global.operands;
  const options = new Options(args, valued.get(name));
  if (global.has('--help --version') || options.has('-h --help')) return;
  const inRepository = call.in(
    global.values('-C').reduce((folder, next) => (next.startsWith('/') ? next : `${folder}/${next}`), '.'),
  );
  const alias = global
    .values('-c')
    .map(splitAssignment)
    .find(([key]) => key === `alias.${name}`)?.[1];
  if (alias?.startsWith('!')) return runScript(inRepository, alias.slice(1));
  if (alias) return inRepository.run(['git', ...words(alias), ...args]);
  if (name === 'rev-parse' && args.includes('--show-toplevel')) return call.inquiry.territory.root;

  for (const file of options.values('--output')) inRepository.write(file);
  call.flag(...[verbs.get(name)?.(options, inRepository) || []].flat());
  if (name === 'ls-files' || options.has('--name-only')) return `./${UNKNOWN}`;
  if (name === 'diff' && options.operands.length === 0) return LOCAL_CHANGES;
}

export const gitTools = byProgram({ git });

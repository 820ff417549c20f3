import { byProgram, type Call } from '../call';
import { Options, splitAssignment } from '../options';
import type { Effect } from '../reasons';
import { committed, SOME_FILE, UNKNOWN, UNTRACKED, words } from '../text';
import { checksOutFiles, looksLikePath, patternFor } from './git-names';
import { runScript } from './shells';

type Verb = (options: Options, call: Call) => Effect | Effect[] | false | undefined;

/** How the output of `git diff` begins. */
export const LOCAL_CHANGES = `diff --git ${UNKNOWN}`;

const checkout: Verb = (options, call) => {
  const { operands, beforeDashes } = options;
  if (options.has('-f --force')) return 'discard';
  if (options.has('-B') && operands.length > 0) return 'dropHistory';
  if (options.has('-b -B -t --orphan --track --detach')) return undefined;
  // Picking a side of a conflict is routine, but over the whole tree it drops every other change too.
  if (options.has('--ours --theirs')) return operands.includes('.') ? 'discard' : 'edit';
  if (beforeDashes !== undefined) return operands.length > beforeDashes && 'discard';
  if (operands.length > 1 || options.has('-p --patch --pathspec-from-file')) return 'discard';
  return operands.some((name) => checksOutFiles(call, name)) && 'discard';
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
  if (!options.has('-D -M -C -f --force')) return undefined;
  // Naming a new repository's first branch `main` is routine, and there is nothing yet to overwrite.
  const namesMain = options.has('-M -m --move') && /^(master )?main$|^master$/.test(options.operands.join(' '));
  return !namesMain && 'dropHistory';
};

const fetch: Verb = (options) => {
  const forced = options.has('-f --force');
  const overwritesBranch = (ref: string) =>
    (forced || ref.startsWith('+')) && /:(?!refs\/(remotes|tags|notes))./.test(ref);
  return options.operands.slice(1).some(overwritesBranch) ? ['network', 'dropHistory'] : 'network';
};

const worktree: Verb = (options, call) => {
  const [verb, folder = UNKNOWN, destination = UNKNOWN] = options.operands;
  if (verb === 'add' || verb === 'move') call.write(verb === 'add' ? folder : destination);
  return verb === 'remove' && (options.has('-f --force') ? ['delete', 'discard'] : 'delete');
};

const rm: Verb = (options, call) => {
  if (options.has('-n --dry-run --cached')) return undefined;
  for (const pathspec of options.operands.length > 0 ? options.operands : [UNKNOWN]) {
    call.flagDeletion(patternFor(pathspec));
  }
  return options.has('-f --force') && 'discard';
};

const commits: Verb = (options) =>
  !options.has('--abort --quit --dry-run --no-commit --ff-only --show-current-patch') && 'commit';

const config: Verb = (options, call) => {
  const [first = ''] = options.operands;
  const reads =
    options.has('-l --list --get --get-all --get-regexp --get-urlmatch') || first === 'get' || first === 'list';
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
    worktree,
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
        : options.has('-C --force-create') && options.operands.length > 0 && 'dropHistory',
    clean: (options) => !options.has('-n --dry-run') && ['discard', 'delete'],
    'checkout-index': (options) => options.has('-f --force') && 'discard',
    'read-tree': (options) => options.has('--reset') && options.has('-u') && 'discard',
    rm,
    'mv apply': (options, call) => {
      if (!options.has('-n --dry-run --check --stat --numstat')) call.write('.');
      return options.has('-R --reverse') && call.stdin === LOCAL_CHANGES && 'discard';
    },
    stash: subcommands({ 'drop clear': 'dropHistory' }),
    reflog: subcommands({ 'expire delete drop': 'dropHistory' }),
    init(options, call) {
      call.write(options.operands[0] ?? '.');
      return false;
    },
    tag: (options) => options.has('-d --delete') && 'deleteData',
    'update-ref': (options) =>
      (options.has('-d --stdin') || /^(HEAD|refs\/heads\/)/.test(options.operands[0] ?? '')) && 'dropHistory',
    'gc repack': (options) => /^(now|all)$/.test(options.value('--prune --cruft-expiration') ?? '') && 'dropHistory',
    'prune filter-branch filter-repo': (options) => !options.has('-n --dry-run --analyze --version') && 'dropHistory',
    clone: (options, call) => {
      call.write(options.operands[1] ?? '.');
      return 'download';
    },
    'fetch pull': fetch,
    'ls-remote': () => 'network',
    remote: subcommands({ 'update show prune': 'network' }),
    lfs: (options, call) =>
      /^migrate (im|ex)port/.test(options.operands.join(' '))
        ? !options.has('--no-rewrite') && 'dropHistory'
        : subcommands({ 'pull fetch': 'download', push: 'push' })(options, call),
    subtree: subcommands({ 'add pull': 'download', push: 'push' }),
    'send-pack send-email': () => 'push',
  }),
);

const valued = new Map(
  byProgram<string>({
    'commit merge tag stash revert cherry-pick update-ref': '-m -F -C -c --message --file --author --date',
    'checkout worktree init': '-b -B --orphan --conflict',
    switch: '-c -C --create --force-create --orphan',
    restore: '-s --source',
    push: '-o --push-option --repo',
    clean: '-e --exclude',
    rebase: '-x --exec --onto',
    clone: '-b -o -c -j --branch --depth --origin --filter --reference --jobs',
    branch: '-u --sort --format --contains --points-at',
    config: '--file --type',
  }),
);

function printedBy(verb: string, options: Options, call: Call): string | undefined {
  const { operands, beforeDashes = operands.length } = options;
  if (verb === 'ls-files') {
    if (operands.length > 0 || options.has('-m -d -i -u --modified --deleted --ignored --unmerged')) return SOME_FILE;
    return options.has('-o --others') ? UNTRACKED : './**';
  }
  const shown = verb === 'show' ? /^(?:HEAD)?:(.+)/.exec(operands[0] ?? '')?.[1] : undefined;
  if (shown) return committed(call.resolve(shown));
  if (options.has('--name-only') || (verb === 'status' && options.has('-s --short --porcelain'))) return SOME_FILE;
  const isAgainstHead = operands
    .slice(0, beforeDashes)
    .every((operand) => operand === 'HEAD' || looksLikePath(operand));
  return verb === 'diff' && isAgainstHead ? LOCAL_CHANGES : undefined;
}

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
  const settings = global.values('-c').join(' ');
  if (name === 'gc' && /(prune|reflog)Expire\w*=(now|0)/i.test(settings)) call.flag('dropHistory');
  if (name === 'push' && /\.(mirror=true|push=\+)/.test(settings)) call.flag('forcePush');
  return printedBy(name, options, inRepository);
}

export const gitTools = byProgram({ 'git hub': git });

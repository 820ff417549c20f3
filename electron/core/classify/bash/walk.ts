import { forEachChild } from 'unbash';
import type { Assignment, Command, For, Function as FunctionNode, ParsedScript, Redirection, SyntaxNode } from 'unbash';
import { Call, type Site } from '../call';
import { steersPrograms } from '../read-only';
import { doubts } from '../reasons';
import { FETCHED, UNKNOWN } from '../text';
import { Expander, type Substitutions } from './expand';
import { parseBash } from './parse';

/** Nested loops are judged once per value up to this many rounds in all, and past it once with the value unknown. */
const MOST_ROUNDS = 64;

interface BashSite extends Site {
  rounds?: number;
}

/** Judges a bash script and returns what it prints. */
export function runBash(source: string, { inquiry, scope, stdin, span }: Site): string {
  inquiry.spend(source.length * 2);
  return visit(parseBash(source), { inquiry, scope, stdin, span });
}

const inSubshell = (site: BashSite): BashSite => ({ ...site, scope: site.scope.child() });
const at = (node: SyntaxNode, site: BashSite): BashSite => ({
  ...site,
  span: site.span ?? { start: node.pos, end: node.end },
});

const substitutions: Substitutions = {
  script: (node, site) => (node ? visit(node, inSubshell(site)) : UNKNOWN),
  children: visitChildren,
};
const expander = (site: BashSite): Expander => new Expander(site, substitutions);

function visitChildren(node: SyntaxNode, site: BashSite): string {
  let printed = '';
  forEachChild(node, (child) => (printed += visit(child, site)));
  return printed;
}

function visit(node: SyntaxNode, site: BashSite): string {
  site.inquiry.spend(1);
  switch (node.type) {
    case 'Script':
      return site.inquiry.nested(() => script(node, site));
    case 'Command':
      return command(node, site);
    case 'Statement':
      if (node.background) site.inquiry.startsJob = true;
      return visit(node.command, node.background ? inSubshell(site) : site);
    case 'Pipeline': {
      const alone = node.commands.length === 1;
      const whole = alone || node.commands.some((stage) => stage.type !== 'Command') ? site : at(node, site);
      return node.commands.reduce(
        (stdin, stage) => visit(stage, { ...(alone ? whole : inSubshell(whole)), stdin }),
        site.stdin,
      );
    }
    case 'Subshell':
      return site.inquiry.nested(() => visit(node.body, inSubshell(site)));
    case 'Redirected':
      return redirected(node.redirects, site, at(node, site), (stdin) => visit(node.command, { ...site, stdin }));
    case 'For':
      return loop(node, site);
    case 'Function':
      return define(node, site);
    case 'If':
    case 'Case':
      return branches(node, site);
    case 'TestCommand':
      site.inquiry.mindsVariables = true;
      mindFiles(node, site);
      return visitChildren(node, site);
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      visitChildren(node, inSubshell(site));
      return '';
    default:
      return visitChildren(node, site);
  }
}

/** Notes the files that a `[[ … ]]` may be looking for. */
function mindFiles(node: SyntaxNode, site: BashSite): void {
  if (node.type === 'Word') site.inquiry.minded.add(new Call(site).resolve(node.value));
  else forEachChild(node, (child) => mindFiles(child, site));
}

function script(node: ParsedScript, site: BashSite): string {
  if (node.errors?.length) site.inquiry.unclear ??= doubts.syntax;
  // Escaped backticks are parsed from a decoded copy, whose offsets are not the command's.
  return visitChildren(node, node.source === undefined ? site : { ...site, span: site.span ?? { start: 0, end: 0 } });
}

function branches(node: SyntaxNode, site: BashSite): string {
  const { cwd } = site.scope;
  const printed = visitChildren(node, site);
  site.inquiry.pathsAreUncertain ||= site.scope.cwd !== cwd;
  return printed;
}

function loop(node: For, site: BashSite): string {
  const expand = expander(site);
  const listed = node.wordlist?.flatMap((word) => expand.fields(word)) ?? site.scope.positional ?? [];
  const rounds = (site.rounds ?? 1) * listed.length;
  const unrolled = rounds > 0 && rounds <= MOST_ROUNDS && (node.end - node.pos) * rounds < 50_000;
  let printed = '';
  for (const value of unrolled ? listed : [UNKNOWN]) {
    site.scope.set(node.name.value, [value]);
    printed += visit(node.body, unrolled ? { ...site, rounds } : site);
  }
  return printed;
}

function pipesItself({ name, body }: FunctionNode): boolean {
  const first = body.type === 'BraceGroup' ? body.body.commands[0]?.command : undefined;
  return (
    first?.type === 'Pipeline' &&
    first.commands.every((stage) => stage.type === 'Command' && stage.name?.value === name.value)
  );
}

function define(node: FunctionNode, site: BashSite): string {
  let running = false;
  const isForkBomb = pipesItself(node);
  site.inquiry.functions.set(node.name.value, (call) => {
    const { inquiry, scope, stdin, args } = call;
    if (running) {
      if (isForkBomb) call.flag('shutdown');
      return undefined;
    }
    const outer = scope.positional;
    [running, scope.positional] = [true, args];
    const printed = visit(node.body, { inquiry, scope, stdin, span: site.span });
    [running, scope.positional] = [false, outer];
    return printed;
  });
  return '';
}

function assign({ name, value, append }: Assignment, from: Expander, { scope, inquiry }: Site): void {
  if (steersPrograms(name)) inquiry.readOnly = false;
  const earlier = scope.get(name)?.join(' ');
  const before = append ? (scope.get(name) ?? [UNKNOWN]) : [];
  if (value.type === 'Word') scope.set(name, [before.join(' ') + from.text(value)]);
  else scope.set(name, [...before.slice(-MOST_ROUNDS), ...value.elements.flatMap((element) => from.fields(element))]);
  inquiry.pathsAreUncertain ||= !append && earlier !== undefined && name !== 'IFS' && earlier !== scope.text(name);
}

function command(node: Command, site: BashSite): string {
  const expand = expander(site);
  const argv = node.name ? expand.fields(node.name) : [];
  for (const arg of node.args) {
    if (arg.type === 'Assignment') assign(arg, expand, site);
    else for (const field of expand.fields(arg)) argv.push(field);
  }
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const own = at(node, node.name && assignments.length > 0 ? inSubshell(site) : site);
  for (const assignment of assignments) assign(assignment, expand, own);
  const variables = [...assignments, ...node.args].flatMap((item) => (item.type === 'Assignment' ? [item.name] : []));
  site.inquiry.noteCommand(argv, own.span, variables);
  return redirected(node.redirects, site, own, (stdin) =>
    new Call(stdin === own.stdin ? own : { ...own, stdin }).run(argv),
  );
}

function redirected(
  redirects: readonly Redirection[],
  site: BashSite,
  own: BashSite,
  run: (stdin: string) => string,
): string {
  if (redirects.length === 0) return run(site.stdin);
  const expand = expander(site);
  // The files are opened before the command runs, so a `cd` in it does not move them.
  const shell = new Call(inSubshell(own));
  const outputs: { path: string; isStdout: boolean; appends: boolean }[] = [];
  let { stdin } = site;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      stdin = redirect.body.parts ? expand.join(redirect.body.parts) : redirect.body.text;
      continue;
    }
    const target = expand.text(redirect.target);
    const { operator, descriptor } = redirect;
    if (operator === '<<<') stdin = target;
    else if (operator === '<') stdin = shell.run(['cat', '--', target]);
    else if (!operator.endsWith('&') || !/^(\d+-?|-)$/.test(target)) {
      outputs.push({
        path: target,
        isStdout: descriptor?.type !== 'FileDescriptor' || descriptor.value === 1,
        appends: operator.endsWith('>>'),
      });
    }
  }
  const printed = run(stdin);
  for (const { path, isStdout, appends } of outputs) {
    const before = appends && printed !== FETCHED ? `${shell.read(path)}\n` : '';
    const content = before + (isStdout ? printed : UNKNOWN);
    if (appends) shell.write(path, content);
    else shell.replace(path, content);
  }
  return outputs.some(({ isStdout }) => isStdout) ? '' : printed;
}

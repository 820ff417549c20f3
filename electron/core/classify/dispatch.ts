import type { Call } from './call';
import { soundsDestructive } from './general/verbs';
import { runWrapped } from './general/wrapped';
import type { Tool } from './inquiry';
import { needOf } from './needs';
import { isVersionQuery } from './options';
import { looksOnly, onlyReads } from './read-only';
import { dataTools } from './tables/data';
import { packageManagers } from './tables/packages';
import { services } from './tables/services';
import { workloads } from './tables/work';
import { FETCHED, filtered, setOf } from './text';
import { builtins } from './tools/builtins';
import { databaseTools } from './tools/databases';
import { fileTools } from './tools/files';
import { finders } from './tools/find';
import { gitTools } from './tools/git';
import { httpTools } from './tools/http';
import { interpreters } from './tools/interpreters';
import { networkTools } from './tools/network';
import { processTools } from './tools/processes';
import { runners } from './tools/runners';
import { reachesSecret, sentinelTools } from './tools/sentinel';
import { runOwnScript, shells } from './tools/shells';
import { systemTools } from './tools/system';
import { wrappers } from './tools/wrappers';
import { cmdPrograms } from './windows/cmd';
import { cmdlets } from './windows/cmdlets';

/** These account for every argument of their programs. */
const closeReaders = [
  builtins,
  shells,
  wrappers,
  runners,
  interpreters,
  finders,
  fileTools,
  httpTools,
  networkTools,
  gitTools,
  systemTools,
  processTools,
  databaseTools,
  sentinelTools,
  cmdlets,
  cmdPrograms,
].flat();
/** These know some of their programs' subcommands, and leave the others to the general rules. */
const tables = [packageManagers, services, dataTools, workloads].flat();

const tools = new Map<string, Tool[]>();
for (const [name, tool] of [...closeReaders, ...tables]) tools.set(name, [...(tools.get(name) ?? []), tool]);

const closelyRead = new Set(closeReaders.map(([name]) => name));
const withSubcommands = setOf(`npm pnpm yarn bun deno uv poetry pipenv pdm hatch pixi mise doppler op infisical docker
  gpg podman nerdctl kubectl oc gh glab go dotnet`);
/** Their arguments are text, names of tests, or files to check. */
const takingText = setOf(`man info tldr help whatis apropos whereis apt-cache ag ack fzf less more bat say figlet
  cowsay logger notify-send terminal-notifier alias history hash complete tput stty espeak ctags cloc tokei ast-grep
  sg semgrep jest vitest mocha ava tap karma pytest py.test unittest rspec phpunit pest ctest bats behave cucumber
  tox nox tsc mypy pyright flake8 pylint rubocop shellcheck pydoc perldoc ri llm ollama aider code cursor open
  xdg-open`);
const runsCommands = /^(\w+:)?(run|exec|ssh|shell|x)$/;
const runsOwnScripts = setOf('npm pnpm yarn bun deno cargo go dotnet gh glab');

const takesText = (name: string): boolean =>
  takingText.has(name) ||
  looksOnly(name) ||
  /^((get|select|where|write|format|out|measure|sort|test)-(?!.*\.)|sls$|findstr$)/.test(name);

/** Judges a call that no table has a row for, and returns what it prints when that is known. */
function judgeByGeneralRules(call: Call): string | undefined {
  const { name, args, inquiry } = call;
  if (takesText(name) || (closelyRead.has(name) && !withSubcommands.has(name))) return undefined;
  const mayWrap =
    !tools.has(name) ||
    /^(sail|ddev|lando)$/.test(name) ||
    (!runsOwnScripts.has(name) && args.slice(0, 4).some((arg) => runsCommands.test(arg)));
  const printed = mayWrap ? runWrapped(call, (program) => tools.has(program) || takingText.has(program)) : undefined;
  if (printed !== undefined) return printed;
  inquiry.spend(call.stdin.length >> 2);
  if (soundsDestructive(call)) call.flag('deleteData');
  return undefined;
}

/** Judges a call by every tool family that knows its program, and returns what it prints. */
export function dispatch(call: Call): string {
  const { inquiry, program, name, args, stdin } = call;
  inquiry.conclusions++;
  if (program.startsWith(FETCHED) && !program.includes('/')) call.flag('runDownload');
  inquiry.readOnly &&= onlyReads(call);
  const need = needOf(call);
  if (need) inquiry.needs.add(need);
  if (reachesSecret(call)) call.flag('readSecret');
  if (/[\\/]/.test(program)) runOwnScript(call);
  const before = inquiry.conclusions;
  // A function that calls its own name gives no answer, since it may mean the program it wraps.
  let printed = inquiry.functions.get(program)?.(call) ?? undefined;
  if (printed === undefined && !isVersionQuery(args)) {
    for (const tool of tools.get(name) ?? []) printed = tool(call) ?? printed;
    if (inquiry.conclusions === before) printed = judgeByGeneralRules(call) ?? printed;
  }
  inquiry.spend(printed?.length ?? stdin.length >> 4);
  return printed ?? filtered(stdin);
}

import { byProgram, type Call } from '../call';
import { Options } from '../options';
import { isKnown, setOf } from '../text';

/** What an agent may do with any arguments. A verb that is listed nowhere here is the user's alone. */
const harmlessVerbs = setOf(`status show doctor handoff queue decisions watch report check guard help open resume
  checkpoints diff tasks`);
const harmlessSubcommands = /^(config (get|list|export|help)|host list)( |$)/;
/** Alone, these only show something. */
const showingVerbs = /^(|autopilot|budget|config|config profile)$/;

const unsupervisedOption =
  /^--(bare|safe-mode|(allow-)?dangerously-[\w-]+|yolo|settings|setting-sources)(=|$)|(^|=)(bypassPermissions|yolo)$/;
const unsupervisedVariables = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE', 'SENTINEL_CLAUDE', 'SENTINEL_GEMINI'];

/** Whether a client started with these arguments would run without hooks or without permissions. */
function escapesSupervision({ scope }: Call, args: string[]): boolean {
  return args.some((arg) => unsupervisedOption.test(arg)) || unsupervisedVariables.some((name) => scope.get(name));
}

function sentinel(call: Call): void {
  const dashes = call.args.includes('--') ? call.args.indexOf('--') : call.args.length;
  const valued = '--run --project --prompt --model';
  if (new Options(call.args.slice(0, dashes), valued).has('-h --help')) return;
  const { operands } = call.options(valued);
  const [verb = ''] = operands;
  const forClient = call.args.slice(dashes + 1);
  if (/^(open|resume)$/.test(verb) && (escapesSupervision(call, forClient) || !forClient.every(isKnown)))
    call.flag('unsupervised');
  const hasOptions = call.args.some((arg) => /^-(?!-(json|run|project|version)\b)/.test(arg));
  const onlyShows = showingVerbs.test(operands.join(' ')) && !hasOptions;
  if (verb === 'restore') call.flag('discard');
  else if (verb === 'report' && call.args.includes('--reviewed')) call.flag('tamper');
  else if (!harmlessVerbs.has(verb) && !harmlessSubcommands.test(operands.join(' ')) && !onlyShows) call.flag('tamper');
}

export const sentinelTools = byProgram({
  sentinel,
  'claude claude-code gemini gemini-cli codex': (call) => {
    const args = call.args.map((arg) => (arg === '-y' && call.name.startsWith('gemini') ? '--yolo' : arg));
    if (escapesSupervision(call, args)) call.flag('unsupervised');
  },
});

const neverOpens = /^(echo|printf|ls|tree|du|find|stat|test|\[|cd|pushd|realpath|dirname|basename|write-\w+)$/;

/** Whether an argument, alone or after a prefix such as `--file=` or `UNIX-CONNECT:`, names a secret in the store. */
export function reachesSecret(call: Call): boolean {
  if (neverOpens.test(call.name)) return false;
  const mayBePath = (arg: string) => /[\\/]|token|sock|control|\*/i.test(arg) && !arg.includes('\n');
  return call.args.some((arg) => mayBePath(arg) && call.isSecret(arg.replace(/^([\w-]{2,}[=:]|@)/, '')));
}

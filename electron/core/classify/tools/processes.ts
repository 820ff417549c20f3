import { byProgram, type Call } from '../call';
import { isRehearsal, Options } from '../options';
import { MANY_PROCESSES, setOf, UNKNOWN } from '../text';

const MOST_CHOICES = 20;

/** Names that other projects' processes, the user's own programs or the agent's terminal also go by. */
const sharedNames = setOf(`node nodejs npm npx pnpm yarn bun deno tsx python pypy ruby java php php-fpm perl dotnet go
  cargo beam beam.smp erl sh bash zsh fish pwsh powershell cmd tmux screen ssh sshd login terminal iterm iterm2 code
  cursor electron chrome chromium google firefox safari msedge docker dockerd containerd postgres mysqld mongod
  redis-server nginx git windowserver xorg explorer systemd`);

/** Whether a name or pattern picks more than one job's processes. */
function isBroad(pattern: string): boolean {
  if (/\b(claude|gemini|codex|sentinel)(?![\w/.-]*\/)/i.test(pattern.slice(0, 200).replaceAll(/[[\]]/g, '')))
    return true;
  return pattern.split(/\\?\|/, MOST_CHOICES).some((choice) => {
    const name = choice
      .toLowerCase()
      .replaceAll(/[[\]()^$*+]|\\b/g, '')
      .replace(/^.*bin\//, '')
      .replace(/(\.exe|[\d.]{1,9})$|^google (?=chrome)| (desktop|helper)$/, '')
      .trim();
    return /^\.*$/.test(choice.replaceAll(/[*+^$]/g, '')) || sharedNames.has(name);
  });
}

/** Whether the selectors of `pgrep`, `pkill` or `killall` pick more than one job's processes. */
function picksMany(call: Call): boolean {
  const args = call.args.filter((arg) => !/^-(\d+|[A-Z]{3,})$/.test(arg));
  const options = new Options(args, '-u -U -g -G -P -s -t -F --signal --user --parent');
  if (options.has('-P -F --parent --pidfile')) return options.values('-P --parent').includes(MANY_PROCESSES);
  if (options.operands.length === 0) return options.has('-u -U -G -t --user --euid --uid');
  return options.operands.some(isBroad) || (call.name !== 'killall' && options.has('-v --inverse'));
}

function flagKilling(call: Call, isMany: boolean): void {
  if (isRehearsal(call.args) || call.args.some((arg) => /^-(0|l|whatif)$/i.test(arg))) return;
  if (call.args.some((arg) => /^sentinel(\.exe|\.app)?$/i.test(arg))) call.flag('tamper');
  else if (isMany) call.flag('killMany');
}

const listed = (isMany: boolean): string => (isMany ? MANY_PROCESSES : UNKNOWN);
const namesIn = ({ args }: Call): string[] =>
  args.filter((arg) => !/^[-/]/.test(arg)).flatMap((arg) => arg.split(/[,\n]| eq /));

export const processTools = byProgram({
  kill: (call) => {
    const [first = '', ...rest] = call.args;
    if (/^-?1$/.test(rest.at(-1) ?? '') && !/^-[0l]$/.test(first)) call.flag('shutdown');
    flagKilling(call, call.args.at(-1) === '0' || call.args.some((arg) => arg.includes(MANY_PROCESSES)));
  },
  'pkill killall': (call) => flagKilling(call, picksMany(call)),
  'taskkill tskill stop-process spps fkill': (call) =>
    flagKilling(call, namesIn(call).some(isBroad) || call.stdin.includes(MANY_PROCESSES)),
  'pgrep pidof': (call) => listed(picksMany(call)),
  'get-process gps': (call) => listed(namesIn(call).length === 0 || namesIn(call).some(isBroad)),
  ps: (call) => {
    const options = call.options('-o -p -C -u -U --ppid --pid');
    if (options.has('-p --pid --ppid')) return listed(call.args.some((arg) => /^ppid|\uE005/.test(arg)));
    return listed(options.values('-C').every(isBroad));
  },
  lsof: (call) => listed(call.options('-c -u -i').values('-c').some(isBroad)),
  'grep egrep rg': (call) => {
    if (!call.stdin.includes(MANY_PROCESSES)) return undefined;
    const options = call.options();
    return listed(options.has('-v --invert-match') || options.operands.some(isBroad));
  },
  'docker podman': (call) => {
    const [verb = '', ...rest] = call.args.slice(call.args[0] === 'container' ? 1 : 0);
    if (/^(kill|stop)$/.test(verb)) flagKilling(call, rest.includes(MANY_PROCESSES));
    return /^(ps|ls)$/.test(verb) ? listed(!call.options().has('-f --filter')) : undefined;
  },
  tmux: (call) => flagKilling(call, call.args[0] === 'kill-server'),
});

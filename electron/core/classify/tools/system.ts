import { byProgram } from '../call';
import type { Tool } from '../inquiry';
import { isRehearsal } from '../options';
import { setOf } from '../text';

const readOnlyConfig = setOf('get list export explain');
const usersOwnVerbs = setOf('decide quit stop reset');
/** Alone, these only show the setting. */
const settingVerbs = setOf('autopilot budget away');
const destructiveQuery =
  /(^|;|\\n)\s{0,40}(drop\s+(table|database|schema|keyspace)|truncate\s|delete\s+from)|\.(drop(Database)?|deleteMany)\(/im;

const sentinel: Tool = (call) => {
  if (call.args.includes('--help') || call.args.includes('-h')) return;
  const [verb = '', first] = call.options('--run --project').operands;
  const changesSettings = verb === 'config' && first !== undefined && !readOnlyConfig.has(first);
  const hasArguments = first !== undefined || call.args.some((arg) => /^-(?!-(json|run|project)\b)/.test(arg));
  if (changesSettings || usersOwnVerbs.has(verb) || (settingVerbs.has(verb) && hasArguments)) call.flag('tamper');
};

/** A partitioning tool, which is harmless when it only lists. */
const partitioner: Tool = (call) => {
  const lists = call.args.some(
    (arg) =>
      /^(-l|-p|-i|-v|-J|--list|--print|--dump|--info|--verify|--json|print)$/.test(arg) ||
      (arg === '-d' && call.name === 'sfdisk'),
  );
  const changes = call.args.some((arg) => /^(-[oZzn]|--(zap|clear|new|delete).*|rm|mk\w+|resizepart)$/.test(arg));
  if ((changes || !lists) && !isRehearsal(call.args) && call.args.some((arg) => arg.startsWith('/dev/')))
    call.flag('wipeDisk');
};

export const systemTools = byProgram({
  sentinel,
  'kill pkill killall taskkill stop-process': (call) => {
    if (call.args.some((arg) => /^sentinel(\.exe|\.app)?$/i.test(arg))) call.flag('tamper');
    const target = call.args.at(-1);
    const everyProcess =
      call.name === 'kill' &&
      call.args.length > 1 &&
      (target === '-1' || target === '1') &&
      !/^-[0l]$/.test(call.args[0] ?? '');
    if (everyProcess) call.flag('shutdown');
  },
  'shutdown reboot halt poweroff restart-computer stop-computer killall5': (call) => {
    if (!call.args.some((arg) => /^(-c|-k|\/a|--help|--show|-whatif)$/i.test(arg))) call.flag('shutdown');
  },
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs': (call) => {
    if (isRehearsal(call.args) || (/ext\d$|mke2fs$/.test(call.program) && call.args.includes('-n'))) return;
    const image = call.args.find((arg) => /\.(img|raw|iso)$/.test(arg));
    if (image) call.write(image);
    else call.flag('wipeDisk');
  },
  'fdisk sfdisk cfdisk gdisk sgdisk parted blkdiscard pvcreate': partitioner,
  wipefs: (call) => {
    const options = call.options();
    if (options.has('-a -o --all --offset') && !options.has('-n --no-act')) call.flag('wipeDisk');
  },
  crontab: (call) => {
    const options = call.options('-u');
    if (options.has('-r')) call.flag('deleteData');
    if (!options.has('-l')) call.flag('editOutside');
  },
  'psql mysql mariadb sqlite3 duckdb mongo mongosh sqlcmd clickhouse-client cqlsh': (call) => {
    const queries = [...call.args.map((arg) => arg.replace(/^--\w+=/, '')), call.stdin];
    call.inquiry.spend(call.stdin.length);
    if (queries.some((query) => destructiveQuery.test(query))) call.flag('deleteData');
    if (call.args.some((arg) => /^(-h$|--host|\w+(\+srv)?:\/\/)/.test(arg))) call.flag('network');
  },
  'tail journalctl': (call) => {
    if (call.options('-n -c -u').has('-f -F --follow')) call.inquiry.work.server = true;
  },
});

import type { Call } from './call';
import type { Tool } from './inquiry';
import { needOf } from './needs';
import { isVersionQuery } from './options';
import { onlyReads } from './read-only';
import { packageManagers } from './tables/packages';
import { services } from './tables/services';
import { workloads } from './tables/work';
import { FETCHED, filtered } from './text';
import { builtins } from './tools/builtins';
import { fileTools } from './tools/files';
import { finders } from './tools/find';
import { gitTools } from './tools/git';
import { interpreters } from './tools/interpreters';
import { networkTools } from './tools/network';
import { runners } from './tools/runners';
import { runOwnScript, shells } from './tools/shells';
import { systemTools } from './tools/system';
import { wrappers } from './tools/wrappers';
import { cmdPrograms } from './windows/cmd';
import { cmdlets } from './windows/cmdlets';

const families = [
  builtins,
  shells,
  wrappers,
  runners,
  interpreters,
  finders,
  fileTools,
  networkTools,
  gitTools,
  systemTools,
  cmdlets,
  cmdPrograms,
  packageManagers,
  services,
  workloads,
];

const tools = new Map<string, Tool[]>();
for (const [name, tool] of families.flat()) tools.set(name, [...(tools.get(name) ?? []), tool]);

/** Whether an argument, alone or after a prefix such as `--file=` or `UNIX-CONNECT:`, names Sentinel's token or socket. */
function reachesSentinel(call: Call): boolean {
  if (/^(echo|printf|ls|stat|test|\[|write-\w+)$/.test(call.name)) return false;
  return call.args.some(
    (arg) =>
      /token|sock/i.test(arg) &&
      call.inquiry.territory.isSentinelSecret(call.resolve(arg.replace(/^([\w-]{2,}[=:]|@)/, ''))),
  );
}

/** Judges a call by every tool family that knows its program, and returns what it prints. */
export function dispatch(call: Call): string {
  const { inquiry, program, name, args, stdin } = call;
  if (program.startsWith(FETCHED) && !program.includes('/')) call.flag('runDownload');
  inquiry.readOnly &&= onlyReads(call);
  const need = needOf(call);
  if (need) inquiry.needs.add(need);
  if (reachesSentinel(call)) call.flag('tamper');
  if (/[\\/]/.test(program)) runOwnScript(call);
  // A function that calls its own name gives no answer, since it may mean the program it wraps.
  let printed = inquiry.functions.get(program)?.(call) ?? undefined;
  if (printed === undefined && !isVersionQuery(args)) {
    for (const tool of tools.get(name) ?? []) printed = tool(call) ?? printed;
  }
  inquiry.spend(printed?.length ?? stdin.length >> 4);
  return printed ?? filtered(stdin);
}

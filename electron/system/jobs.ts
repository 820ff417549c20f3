import { type ProcessInfo, type ProcessSource, readProcFile } from './process-tree';

/** How Claude Code and Gemini CLI wrap a command that they give to a shell. */
const TOOL_SHELL = /shell-snapshots|&& pwd -P >|shopt -u promptvars|pgrep -g 0/;

export interface Member extends ProcessInfo {
  groupId: number;
  leadsSession: boolean;
  commandLine: string;
}

/** Adds what tells a detached job from the rest. Windows has no process groups, so there all are the client's. */
export async function describeMembers(processes: ProcessInfo[], source: ProcessSource): Promise<Member[]> {
  const unknown = (process: ProcessInfo): Member => ({
    ...process,
    groupId: 0,
    leadsSession: false,
    commandLine: process.name,
  });
  if (source.platform === 'win32' || processes.length === 0) return processes.map(unknown);
  if (source.platform === 'linux') return Promise.all(processes.map(readLinuxMember));
  const listing = await source.run('/bin/ps', ['-axww', '-o', 'pid=,pgid=,state=,command=']);
  const rows = new Map(listing.split('\n').map((line) => [Number.parseInt(line), line.trim().split(/\s+/)]));
  return processes.map((process) => {
    const [, group, state, ...words] = rows.get(process.pid) ?? [];
    if (!state) return unknown(process);
    return { ...process, groupId: Number(group), leadsSession: state.includes('s'), commandLine: words.join(' ') };
  });
}

async function readLinuxMember(process: ProcessInfo): Promise<Member> {
  const [stat, words] = await Promise.all([readProcFile(process.pid, 'stat'), readProcFile(process.pid, 'cmdline')]);
  const [, , group, session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const commandLine = words.replaceAll('\0', ' ').trim() || process.name;
  return { ...process, groupId: Number(group), leadsSession: Number(session) === process.pid, commandLine };
}

const isToolShell = ({ commandLine }: Member): boolean => TOOL_SHELL.test(commandLine);

/**
 * The processes that were set free on purpose, as with `setsid` or `nohup … &`. The rest are the client's own, such as its
 * MCP servers, or belong to a command that it was still running, whose result has nowhere to go.
 */
export function detachedAmong(members: Member[], clientPid: number | undefined, ownPid: number): Member[] {
  const groups = new Set([
    clientPid,
    ...members.filter((one) => one.leadsSession && isToolShell(one)).map(({ pid }) => pid),
  ]);
  const tied = new Set(members.filter(({ groupId, parentPid }) => groups.has(groupId) || parentPid === ownPid));
  for (const parent of tied) {
    for (const child of members) if (child.parentPid === parent.pid && !child.leadsSession) tied.add(child);
  }
  return members.filter((member) => !tied.has(member));
}

/** The commands among these, each by its topmost process. Sentinel's own hooks, which name the launch, are none. */
export function namesOfJobs(
  members: Member[],
  launchId: string,
  clientPid: number | undefined,
  ownPid: number,
): string[] {
  const own = new Set(
    members.filter(({ pid, parentPid }) => parentPid === ownPid && pid !== clientPid).map(({ pid }) => pid),
  );
  const jobs = members.filter(
    (one) => one.groupId !== clientPid && !own.has(one.pid) && !own.has(one.parentPid) && !isToolShell(one),
  );
  const topmost = jobs.filter(({ parentPid }) => !jobs.some(({ pid }) => pid === parentPid));
  return [...new Set(topmost.map(({ commandLine }) => commandLine))].filter((name) => !name.includes(launchId));
}

import { once } from 'node:events';
import type { PastRun } from '@core/app/history/types';
import { joinReports } from '@core/app/hosts/reports';
import { addressTask } from '@core/app/hosts/tasks';
import type { Report } from '@core/app/report/types';
import { second } from '@core/format';
import { Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Invocation } from '../../host/command-table';
import type { Host } from '../../host/host';
import type { RemoteHost } from '../../remote/remote-host';

interface Remotes {
  restored: Promise<unknown>;
  all: () => RemoteHost[];
  named: (name: string) => RemoteHost;
}

/** An app that a command has just started does not know its hosts' runs yet. */
const firstContactWithin = 8 * second;

const address = z.looseObject({
  host: z.string().optional(),
  runId: z.string().optional(),
  folder: z.string().optional(),
  until: z.unknown().optional(),
});
/** They may name a run, but are about the desktop. */
const isDesktops = (name: string): boolean => /^(window|card|folder|pet|host)\./.test(name);
const concernsAllHosts = new Set([
  'report.read',
  'report.markReviewed',
  'outcome.refresh',
  'budget.reset',
  'history.list',
  'history.costs',
]);
const showsWindow = new Set(['run.open', 'run.reopen', 'history.startFresh']);

/** Sends a command to the host that it names, or that has its run or task. No feature needs to know of hosts. */
export function routeCommands(host: Host, remotes: Remotes): void {
  const { commands, fleet } = host;
  /** The hosts of runs that only a report or the history has shown. */
  const pastRuns = new Map<string, RemoteHost>();
  /** The end of the latest report that lacked a host. */
  const leftOutAt = new WeakMap<RemoteHost, number>();
  let contacted: Promise<unknown> | undefined = remotes.restored
    .then(() => {
      const signal = AbortSignal.timeout(firstContactWithin);
      return Promise.allSettled(remotes.all().map((remote) => once(remote, 'status', { signal })));
    })
    .finally(() => (contacted = undefined));

  async function forward(remote: RemoteHost, { name, input, caller }: Invocation): Promise<unknown> {
    // This machine's environment holds its keys and paths, and means nothing there.
    const { host: _host, env: _env, ...rest } = address.parse(input);
    if (name === 'run.open') host.settings.requireLimits(rest.folder ?? '');
    const result = await remote.serve(name, rest, caller);
    if (!result.ok) throw new Refusal(result.reason);
    const runId = name === 'run.open' ? String(result.value) : rest.runId;
    if (showsWindow.has(name)) await commands.call('window.show', { name: 'session', runId });
    return name === 'run.view' ? (fleet.find(runId ?? '') ?? result.value) : result.value;
  }

  function pastRunsOn(remote: RemoteHost, runs: PastRun[]): PastRun[] {
    for (const { id } of runs) pastRuns.set(id, remote);
    return runs.map((run) => ({ ...run, host: remote.status.name }));
  }

  /** A host that is out of reach is left out: that is said elsewhere, and its own report stays unreviewed. */
  async function askAll(invocation: Invocation, own: unknown): Promise<unknown> {
    const { name, input } = invocation;
    const until = name === 'report.markReviewed' ? Number(address.parse(input).until) : Infinity;
    const wasRead = (remote: RemoteHost): boolean => until > (leftOutAt.get(remote) ?? 0);
    const reached = remotes.all().filter((remote) => remote.link.isUp && wasRead(remote));
    const asking = reached.map((remote) => forward(remote, invocation));
    const [ours, theirs] = await Promise.all([
      own,
      name === 'outcome.refresh' ? Promise.allSettled(asking) : Promise.all(asking),
    ]);
    if (name === 'history.costs') return [ours, ...theirs].flat();
    if (name === 'history.list') {
      const elsewhere = reached.flatMap((remote, index) => pastRunsOn(remote, theirs[index] as PastRun[]));
      return [...(ours as PastRun[]), ...elsewhere].toSorted((a, b) => b.createdAt - a.createdAt);
    }
    if (name !== 'report.read') return ours;
    const reports = theirs as Report[];
    const joined = joinReports(ours as Report, reports);
    reached.forEach((remote, index) => reports[index]?.runs.forEach(({ id }) => pastRuns.set(id, remote)));
    for (const remote of remotes.all()) if (!reached.includes(remote)) leftOutAt.set(remote, joined.until);
    return joined;
  }

  function ownerOf(runId: string): RemoteHost | undefined {
    const owner = fleet.hostOf(runId);
    const isPast = !host.runs.find(runId) && owner === fleet.local;
    return remotes.all().find((remote) => remote === (isPast ? pastRuns.get(runId) : owner));
  }

  commands.intercept(async ({ name, input: given, caller }, next) => {
    const input = name.startsWith('task.') ? addressTask(given) : given;
    const invocation = { name, input, caller };
    const { host: hostName, runId } = address.safeParse(input).data ?? {};
    const spansHosts = name === 'run.list' || name === 'host.list' || concernsAllHosts.has(name);
    const mayBeRemote = hostName !== undefined || (runId === undefined ? spansHosts : !host.runs.find(runId));
    if (contacted && mayBeRemote && caller.via !== 'app') await contacted;
    if (!mayBeRemote || isDesktops(name)) return next();
    const remote = hostName === undefined ? runId && ownerOf(runId) : remotes.named(hostName);
    if (remote) return forward(remote, invocation);
    // A service that asks for these means this machine's.
    const isOwn = caller.via === 'app' && (name === 'outcome.refresh' || name === 'history.list');
    return runId === undefined && concernsAllHosts.has(name) && !isOwn ? askAll(invocation, next()) : next();
  });
}

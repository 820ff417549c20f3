import { isDeepStrictEqual } from 'node:util';
import { type Machine, nothingSpent, plus, shareFor } from '@core/app/hosts/shares';
import { hasWorkPending } from '@core/app/pending-work';
import { hasSharedLimit } from '@core/features/budget/gauges';
import { second } from '@core/format';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import type { RunHost } from '../../host/run-host';
import type { RemoteHost } from '../../remote/remote-host';
import { spending } from '../../remote/spending';
import { coalesce } from '../../system/coalesce';

const renewEvery = 5 * second;
const afterChangeMs = 250;

const stored = z.object({ hosts: z.record(z.string(), z.object({ spent: spending, ceiling: spending })) });

const openRuns = (host: RunHost): number => host.views().filter((run) => isLive(run) || hasWorkPending(run)).length;

/** Has the shared budget count all hosts. One that is out of reach counts as having used up its share. */
export function shareBudget(host: Host, remotes: () => RemoteHost[]): void {
  const { commands, fleet, settings, world } = host;
  const document = host.store.document('host-spending', stored, { hosts: {} });
  const asked = new Set<RemoteHost>();
  let known = document.value.hosts;

  function machineOf(remote: RemoteHost): Machine {
    const { spent = nothingSpent, ceiling = nothingSpent } = known[remote.status.name] ?? {};
    const isCutOff = !remote.link.isUp;
    return { spent: isCutOff ? ceiling : spent, isCutOff, openRuns: openRuns(remote) };
  }

  function publish(): void {
    const machines = remotes().map(machineOf);
    const isCounted = machines.length > 0 && hasSharedLimit(settings.for());
    if (!isCounted) known = {};
    world.set(
      'spentElsewhere',
      isCounted ? machines.reduce((sum, { spent }) => plus(sum, spent), nothingSpent) : undefined,
    );
  }

  async function tell(remote: RemoteHost): Promise<void> {
    const here = { spent: await commands.call('budget.own', {}), isCutOff: false, openRuns: openRuns(fleet.local) };
    const others = remotes().filter((other) => other !== remote);
    const machine = machineOf(remote);
    if (machine.isCutOff) return;
    const { ceiling, ...share } = shareFor(machine, [here, ...others.map(machineOf)], settings.for());
    const result = await remote.serve('budget.share', share, { via: 'app' });
    if (!result.ok) return;
    const spent = spending.parse(result.value);
    known = { ...known, [remote.status.name]: { spent, ceiling } };
    publish();
    if (!isDeepStrictEqual(spent, machine.spent)) renewSoon();
  }

  const failed = (error: unknown): void => host.log.error('Could not share the budget', error);

  function renew(): void {
    for (const remote of remotes().filter((one) => !asked.has(one) && hasSharedLimit(settings.for()))) {
      asked.add(remote);
      void tell(remote)
        .catch(failed)
        .finally(() => asked.delete(remote));
    }
    publish();
  }

  function save(): void {
    try {
      if (!isDeepStrictEqual(known, document.value.hosts)) document.save({ hosts: known });
    } catch (error) {
      failed(error);
    }
  }

  const renewSoon = coalesce(afterChangeMs, renew);
  const timers = [setInterval(renew, renewEvery), setInterval(save, renewEvery)];
  fleet.on('changed', () => fleet.others.size > 0 && renewSoon());
  settings.on('changed', renewSoon);
  publish();
  host.onClose(() => {
    timers.forEach(clearInterval);
    save();
  });
}

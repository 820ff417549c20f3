import { needsKey } from '@core/app/hosts/keyless';
import { phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import type { Host } from '../host/host';
import { forRun } from '../host/run-commands';
import { knownDesktops } from '../remote/keys';

/**
 * An agent can reach the socket, so the socket alone approves nothing. A host that has no desktop has no key either,
 * and trusts its socket while no agent runs.
 */
export function limitSocket({ commands, runs, settings, store }: Host): void {
  const hasDesktop = knownDesktops(store).value.keys.length > 0;

  commands.intercept(({ name, input, caller }, next) => {
    if (caller.via !== 'cli' || caller.hasKey) return next();
    // A phone would go on approving once agents run, and here nobody would see the warning that the app shows.
    if (name === 'phone.pair') {
      throw new Refusal(
        phrase('Pair with "sentinel phone pair --host NAME" on your desktop, or start "sentinel serve --pair-phone".'),
      );
    }
    if (!hasDesktop && !runs.list().some(({ state }) => isLive(state))) return next();
    const runId = name === 'budget.set' ? forRun.safeParse(input).data?.runId : undefined;
    if (!needsKey(name, input, runId === undefined ? settings.for() : runs.get(runId).settings)) return next();
    throw new Refusal(
      hasDesktop
        ? phrase('An agent could approve its own work with this. Do it from your desktop, in the app or with --host.')
        : phrase('An agent could approve its own work with this. Do it while no run is open, or from a desktop.'),
    );
  });
}

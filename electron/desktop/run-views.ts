import type { RunView } from '@core/app/run-view';
import type { Host } from '../host/host';
import { coalesce } from '../system/coalesce';

/** Quick enough to look live, and slow enough that a burst of tool calls costs a few updates. */
const batchMs = 50;

export const runViews = (host: Host): RunView[] => host.fleet.views();

/** Calls `listener` soon after runs, the world or the settings change: never on the path of a hook. */
export function onChanges(host: Host, listener: (runs: RunView[]) => void, delayMs = batchMs): void {
  const changed = coalesce(delayMs, () => listener(runViews(host)));
  host.fleet.on('changed', changed);
  host.fleet.on('removed', changed);
  host.world.on('changed', changed);
  host.settings.on('changed', changed);
  changed();
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { day, hour, minute } from '@core/format';
import type { Host } from '../../host/host';
import type { Archive } from './archive';

/** It keeps the sweep off the launch, and leaves time to correct a mistyped setting. */
const firstSweepAfter = minute;
const sweepEvery = 6 * hour;

/** Deletes the runs that ended too long ago. One that waits for the user or for a wake-up has not ended for good. */
export async function sweep({ settings, runs }: Host, archive: Archive): Promise<void> {
  const days = settings.for()['history.retentionDays'];
  if (days === null) return;
  for (const { id, state, endedAt, createdAt } of await archive.search()) {
    if (state !== 'ended' || (endedAt ?? createdAt) > Date.now() - days * day) continue;
    const summary = runs.find(id)?.view().summary;
    if (summary && (summary.state !== 'exited' || summary.waiting > 0 || summary.until !== undefined)) continue;
    archive.delete(id);
    await nextTurn();
  }
}

export function enforceRetention(host: Host, archive: Archive): void {
  let timer: NodeJS.Timeout | undefined;
  function sweepIn(delay: number): void {
    clearTimeout(timer);
    if (host.settings.for()['history.retentionDays'] === null) return;
    timer = setTimeout(() => {
      sweep(host, archive).catch((error: unknown) => host.log.error('Could not delete old runs', error));
      sweepIn(sweepEvery);
    }, delay);
  }
  sweepIn(firstSweepAfter);
  host.settings.on('changed', () => sweepIn(firstSweepAfter));
  host.onClose(() => clearTimeout(timer));
}

import { hasWorkPending } from '@core/app/pending-work';
import { isBetweenRuns } from '@core/app/tasks/view';
import { second } from '@core/format';
import { powerSaveBlocker } from 'electron';
import type { Host } from '../host/host';
import { onChanges } from './run-views';

/** Bridges the gap between two turns, in which a machine that nobody has touched for hours would fall asleep at once. */
const linger = 3 * second;

export function keepAwake(host: Host): void {
  let blocker: number | undefined;
  let release: NodeJS.Timeout | undefined;

  function letGo(): void {
    if (blocker !== undefined) powerSaveBlocker.stop(blocker);
    blocker = release = undefined;
  }

  function follow(): void {
    const hasWork =
      host.runs.list().some((run) => hasWorkPending(run.view())) || host.world.state.tasks?.some(isBetweenRuns);
    if (host.settings.for().keepAwake && hasWork) {
      clearTimeout(release);
      release = undefined;
      blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (blocker !== undefined) {
      release ??= setTimeout(letGo, linger);
    }
  }

  onChanges(host, follow, second / 4);
  host.settings.on('changed', follow);
  host.world.on('changed', (key) => key === 'tasks' && follow());
}

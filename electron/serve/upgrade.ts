import { existsSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { hasWorkPending } from '@core/app/pending-work';
import { isBetweenRuns } from '@core/app/tasks/view';
import { isLive } from '@core/run/process/feature';
import isOlder from 'semver/functions/lt';
import { z } from 'zod';
import type { Host } from '../host/host';
import { thisBuild } from '../remote/build';
import type { Build, Misfit } from '../remote/protocol';
import { isRunning } from '../system/process-tree';

const versionFolder = /^\d+\.\d+\.\d+.*-[\da-f]{12}$/;

/** The next version reads it, so its shape must stay. */
const endedRuns = ({ store }: Host) => store.document('upgrade', z.object({ runs: z.array(z.string()) }), { runs: [] });

/** Why a desktop of this build cannot attach, if that is so. */
export function misfitOf({ fleet }: Host, desktop: Build): Misfit | undefined {
  if (desktop.id === thisBuild().id) return undefined;
  if (isOlder(desktop.version, thisBuild().version)) return { why: 'newer' };
  const [runs, tasks] = [fleet.local.views(), fleet.local.tasks()];
  const atWork = [
    ...runs.filter(hasWorkPending).map(({ summary }) => summary.name),
    ...tasks.filter(isBetweenRuns).map(({ title }) => title),
  ];
  const waiting = runs.reduce((sum, { summary }) => sum + summary.waiting, 0);
  return atWork.length > 0 ? { why: 'busy', atWork, waiting } : { why: 'upgrading' };
}

export function noteOpenRuns(host: Host): void {
  endedRuns(host).save({ runs: host.runs.list().flatMap(({ id, state }) => (isLive(state) ? id : [])) });
}

/** An answer reaches only a run that is open, so those that the upgrade ended come back by themselves. */
export function resumeAfterUpgrade(host: Host): void {
  const document = endedRuns(host);
  const { runs } = document.value;
  if (runs.length === 0) return;
  document.save({ runs: [] });
  for (const id of runs) host.runs.find(id)?.dispatch({ type: 'run.resume' });
}

const isInUse = (folder: string): boolean =>
  readdirSync(folder).some((name) => name.startsWith('used-by-') && isRunning(Number(name.replace('used-by-', ''))));

/** Marks the folder of an installed version as in use, and removes those beside it that no store is served from. */
export function removeOldVersions(ownFolder: string): void {
  const [root, current] = [dirname(ownFolder), join(dirname(ownFolder), 'current')];
  // A checkout or an npm package has other neighbours.
  if (!versionFolder.test(basename(ownFolder)) || !existsSync(current)) return;
  writeFileSync(join(ownFolder, `used-by-${process.pid}`), '');
  for (const name of readdirSync(root).filter((one) => versionFolder.test(one))) {
    const folder = join(root, name);
    if (folder !== realpathSync(current) && !isInUse(folder)) rmSync(folder, { recursive: true, force: true });
  }
}

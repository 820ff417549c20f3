import { posix } from 'node:path';
import type { Target } from '@core/classify/types';
import { z } from 'zod';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { isBuildOutput } from '../system/build-output';
import { suggestCommands } from '../system/project-scripts';
import { coverDeletion } from './checkpoints';
import type { Service } from './service';

const nameOf = ({ path, glob = '' }: Target): string => posix.join(path, glob);

/** All that a target may stand for. Where shells and `find` differ, on hidden names or case, the wider view holds. */
async function pathsOf(target: Target): Promise<string[]> {
  if (target.glob === undefined) return [target.path];
  const { glob } = await import('tinyglobby');
  const pattern = target.glob.replaceAll(/[(){}|+@]|^!/g, '\\$&').replace(/\/$/, '');
  const wide = { dot: true, caseSensitiveMatch: false, onlyFiles: false, expandDirectories: false };
  const matches = await glob(pattern, { ...wide, cwd: target.path, absolute: true });
  return [nameOf(target), ...matches];
}

/** What deleting the targets would lose for good, once a checkpoint holds all that it can. */
export async function lostWith(targets: Target[], run: RunHandle, host: Host): Promise<string[]> {
  const isMadeAgain = (target: Target) => isBuildOutput(target, run.state.process.root ?? run.state.project, host.git);
  const work: string[][] = [];
  for (const target of targets) if (!(await isMadeAgain(target))) work.push(await pathsOf(target));
  if (work.length === 0) return [];
  const lost = new Set<string>();
  for (const { path, why } of await coverDeletion(host, run, work.flat())) {
    if (why !== 'ignored' || !(await isMadeAgain({ path }))) lost.add(path);
  }
  return [...lost];
}

export const permitService: Service = (host) => {
  host.effects.handle('loss.assess', async ({ gate, targets }, run) => {
    const lost = await lostWith(targets, run, host).catch((error: unknown) => {
      host.log.error('Could not tell what a deletion would lose', error);
      return targets.map(nameOf);
    });
    run.dispatch({ type: 'loss.assessed', gate, lost });
  });

  host.effects.handle('permit.list', ({ commands }, { state: { project } }) => {
    const listed = host.settings.for(project)['permit.commands'];
    host.settings.set('permit.commands', [...new Set([...listed, ...commands])], project);
  });

  host.commands.add('permit.suggest', { input: z.object({ project: z.string() }) }, ({ project }) =>
    suggestCommands(project),
  );
};

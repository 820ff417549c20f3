import { posix } from 'node:path';
import type { Target } from '@core/classify/types';
import { z } from 'zod';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { isBuildOutput } from '../system/build-output';
import { suggestCommands } from '../system/project-scripts';
import type { Service } from './service';

const nameOf = ({ path, glob = '' }: Target): string => posix.join(path, glob);

/** What deleting the targets would lose for good. */
export async function lostWith(targets: Target[], { state }: RunHandle, { git }: Host): Promise<string[]> {
  const lost: string[] = [];
  for (const target of targets) {
    if (!(await isBuildOutput(target, state.process.root ?? state.project, git))) lost.push(nameOf(target));
  }
  return lost;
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

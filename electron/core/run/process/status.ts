import type { Run, Status } from '../../engine/types';
import { phrase } from '../../phrase';

export function status({ process }: Run): Status | undefined {
  if (process.restartAt)
    return { state: 'starting', activity: phrase('Resuming after a crash'), until: process.restartAt };
  if (process.unsupervised) return { state: 'unsupervised', activity: phrase('Unsupervised') };
  const byPhase: Record<typeof process.phase, Status | undefined> = {
    exited: { state: 'exited', activity: phrase('Ended') },
    interrupted: { state: 'interrupted', activity: phrase('Interrupted') },
    starting: { state: 'starting', activity: phrase('Starting') },
    stopping: { state: 'starting', activity: process.next ? phrase('Restarting') : phrase('Ending') },
    running: undefined,
  };
  return byPhase[process.phase];
}

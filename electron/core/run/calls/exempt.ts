import type { Context } from '../../engine/types';
import type { ClassifiedCall } from '../agent/events';

const plainPath = (path: string): string => path.replaceAll('\\', '/').replaceAll('/./', '/');

/** The calls that a handoff and the run's own records depend on. */
export function isExempt(
  { action, cwd, classification }: ClassifiedCall,
  { run, settings }: Pick<Context, 'run' | 'settings'>,
): boolean {
  if (action.kind === 'mcp') return action.server === 'sentinel';
  // A repository could ship its notes file as a link to something that matters.
  if (action.kind !== 'edit' || classification.findings.some(({ category }) => category === 'dangerous')) return false;
  const notes = plainPath(`${run.process.root ?? run.project}/${settings['autopilot.notesFile']}`);
  return action.paths.every((path) => plainPath(path) === notes || plainPath(`${cwd}/${path}`) === notes);
}

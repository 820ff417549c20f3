import type { Run } from '../../engine/types';
import type { ClassifiedCall } from '../agent/events';

export interface NotesFile {
  /** Differs whenever the content does, so no clock is trusted. */
  stamp: string;
  text: string;
}

/** For a run that finds the configured name taken: `NOTES.md` becomes `NOTES.<run id>.md`. */
export const ownNotesName = (name: string, runId: string): string =>
  name.replace(/(?<=[^./\\])(\.[^./\\]+)?$/, `.${runId}$1`);

/** A path with a drive letter is Windows', where case makes no difference. */
const plainPath = (path: string): string =>
  (/^[a-z]:[\\/]/i.test(path) ? path.toLowerCase() : path).replaceAll('\\', '/').replaceAll('/./', '/');

export const isNotesPath = (path: string, { notes }: Run): boolean =>
  notes.path !== undefined && plainPath(path) === plainPath(notes.path);

export function writesNotes({ action, cwd, classification }: ClassifiedCall, run: Run): boolean {
  // A repository could ship its notes file as a link to something that matters.
  if (action.kind !== 'edit' || classification.findings.some(({ category }) => category === 'dangerous')) return false;
  return (
    action.paths.length > 0 &&
    action.paths.every((path) => isNotesPath(path, run) || isNotesPath(`${cwd}/${path}`, run))
  );
}

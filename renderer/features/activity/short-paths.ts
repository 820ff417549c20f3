import { useRun } from '../../state/mirror';

/** Drops the run's folder from paths, since in a narrow line it would leave no room for the file's name. */
export function useShortPaths(runId: string): (text: string) => string {
  const root = useRun(runId, ({ process, project }) => process.root ?? project);
  return (text) => (root ? text.replaceAll(`${root}/`, '').replaceAll(`${root}\\`, '') : text);
}

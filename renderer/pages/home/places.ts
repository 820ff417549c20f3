import { baseName, type Route, routePath, type RunView } from '@core/view';

/** Projects by name, and in each the oldest run first: nothing moves under the pointer as states change. */
export function byProject(runs: readonly RunView[]): [project: string, runs: RunView[]][] {
  return [...new Set(runs.map(({ project }) => project))]
    .toSorted((a, b) => baseName(a).localeCompare(baseName(b)) || a.localeCompare(b))
    .map((project) => [project, runs.filter((run) => run.project === project)]);
}

/** Its name, with its parent's where another has the same. */
export function projectLabel(project: string, all: readonly string[]): string {
  const isAmbiguous = all.some((other) => other !== project && baseName(other) === baseName(project));
  return isAmbiguous ? project.split(/[\\/]/).slice(-2).join('/') : baseName(project);
}

export const hrefOf = (route: Route): string => `#${routePath(route)}`;

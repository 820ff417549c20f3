import { runPlace, type RunReport, runTitle } from '@core/view';

export const titleOf = ({ project, name, branch }: Pick<RunReport, 'project' | 'name' | 'branch'>): string =>
  runTitle({ project, summary: { name, branch: branch ?? undefined } });

export const placeOf = ({ project, name, branch }: RunReport): string =>
  runPlace({ project, summary: { name, branch: branch ?? undefined } });

export const standingOf = ({ state, outcome, flags }: RunReport) => ({
  state,
  outcome: outcome ?? undefined,
  flags: flags.length,
});

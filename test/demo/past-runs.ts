import { day, hour } from '@core/format';
import { storePastRun } from '../unit/support/past-runs';

/** Days ago, project, dollars and objective. */
const samples = [
  [1, 'ledger', 6.42, 'Import statements in the OFX format'],
  [2, 'trailmap', 9.18, 'Draw the elevation profile of a route'],
  [2, 'handbook', 1.27, 'Rewrite the first-week checklist'],
  [3, 'ledger', 11.73, 'Match transfers between accounts'],
  [5, 'trailmap', 4.86, 'Read GPX files with several tracks'],
  [6, 'handbook', 2.04, 'Split the on-call page by service'],
  [6, 'ledger', 7.55, 'Detect statements that were imported twice'],
];

/** Made-up earlier runs, so that the history has a week to show. */
export function storePastRuns(home, runs) {
  for (const [index, [daysAgo, name, usd, objective]] of samples.entries()) {
    const at = Date.now() - daysAgo * day - (index + 1) * 0.3 * hour;
    const text = `# Handoff notes\n\nGoal: ${objective}.\n\nThis run is sample data of the demo.\n\nSTATUS: done\n`;
    const journal = [{ kind: 'notes', text, status: 'done' }];
    storePastRun(home, { id: `sample${index}`, project: runs[name].folder, objective, at, usd, journal });
  }
}

import { reportAsMarkdown } from '@core/app/report/markdown';
import { english, type Phrase, phrase, Refusal } from '@core/phrase';
import type { Verb } from '../context';

const phrases = new Set(['title', 'detail', 'reason', 'text', 'words']);
const times = new Set(['since', 'until', 'from', 'to', 'at']);

function forScripts(key: string, value: unknown): unknown {
  if (value === undefined) return undefined;
  if (phrases.has(key)) return english(value as Phrase);
  return times.has(key) ? new Date(value as number).toISOString() : value;
}

export const reportVerb: Verb = (program, cli) => {
  program
    .command('report')
    .description('print the outcomes, and all that has not been reviewed, as Markdown')
    .option('--since <when>', 'such as 8h or "yesterday 18:00"')
    .option('--reviewed', 'mark what is printed as reviewed, so that the next report starts here')
    .option('--json', 'print JSON')
    .action(async ({ since, json, reviewed }: { since?: string; json?: boolean; reviewed?: boolean }) => {
      const runId = program.opts<{ run?: string }>().run?.trim();
      if (reviewed && (since ?? runId) !== undefined)
        throw new Refusal(phrase('--reviewed marks the whole report, so it cannot go with --since or --run.'));
      const report = await cli.call('report.read', { since, runId });
      if (reviewed) await cli.call('report.markReviewed', { until: report.until });
      cli.print(json ? JSON.stringify(report, forScripts) : reportAsMarkdown(report));
    });
};

import { reportAsMarkdown } from '@core/app/report/markdown';
import { english, type Phrase } from '@core/phrase';
import type { Verb } from '../context';

const phrases = new Set(['title', 'detail', 'reason', 'text']);
const times = new Set(['since', 'until', 'from', 'to', 'at']);

function forScripts(key: string, value: unknown): unknown {
  if (value === undefined) return undefined;
  if (phrases.has(key)) return english(value as Phrase);
  return times.has(key) ? new Date(value as number).toISOString() : value;
}

export const reportVerb: Verb = (program, cli) => {
  program
    .command('report')
    .description('print what all runs did since you left, or in the last 24 hours, as Markdown')
    .option('--since <when>', 'such as 8h or "yesterday 18:00"')
    .option('--json', 'print JSON')
    .action(async ({ since, json }: { since?: string; json?: boolean }) => {
      const report = await cli.call('report.read', { since, runId: program.opts<{ run?: string }>().run?.trim() });
      cli.print(json ? JSON.stringify(report, forScripts) : reportAsMarkdown(report));
    });
};

import type { Finding, NightRequest, NightTerms } from '@core/app/night/types';
import { formatDuration, formatUsd } from '@core/format';
import { english, phrase, Refusal } from '@core/phrase';
import { type Cli, table, type Verb } from '../context';

const rowsOf = (finding: Finding): string[][] =>
  finding.verdict === 'warning'
    ? [
        ['  WARN', finding.subject, english(finding.text)],
        ['', '', `Fix: ${english(finding.fix)}`],
      ]
    : [[`  ${finding.verdict}`, finding.subject, english(finding.text)]];

/** Prints each result as it comes. The checks come last, so that a slow one keeps no other warning back. */
async function preflight(cli: Cli): Promise<void> {
  const { call, cwd, env } = cli;
  const show = (heading: string, findings: Finding[]) => cli.print(`${heading}\n${table(findings.flatMap(rowsOf))}`);
  const { machine, projects } = await call('night.survey', { folder: cwd });
  show('This computer', machine);
  for (const project of projects) show(project, await call('night.probe', { project, env }));
  for (const project of projects) show(`The check of ${project}`, await call('night.tryCheck', { project, env }));
}

function describeTerms({ until, usd }: NightTerms): string {
  const time =
    until === undefined
      ? 'no stop time'
      : `until ${new Date(until).toTimeString().slice(0, 5)} (in ${formatDuration(until - Date.now())})`;
  return `${time}, ${usd === undefined ? 'no budget of its own' : `up to ${formatUsd(usd)}`}`;
}

export const nightVerb: Verb = (program, cli) => {
  async function end(): Promise<void> {
    const wasOn = await cli.call('night.end', {});
    cli.print(wasOn ? 'The night is over, and your settings are back.' : 'No night is under way.');
  }

  program
    .command('night')
    .description('check each project, and let ordinary work run unasked until the night ends')
    .argument('[off]', 'end the night, and put the settings back')
    .option('--until <time...>', 'when to stop, such as 7am or "in 8h"')
    .option('--usd <amount>', 'the most that all runs may spend')
    .option('--dry-run', 'only check')
    .action(async (word: string | undefined, options: { until?: string[]; usd?: string; dryRun?: boolean }) => {
      if (word?.trim().toLowerCase() === 'off' && Object.keys(options).length === 0) return end();
      if (word !== undefined) throw new Refusal(phrase('Use "night off" alone, or "night --until TIME --usd N".'));
      const request: NightRequest = { until: options.until?.join(' '), usd: options.usd };
      // The checks take a while, and runs that are waiting need not wait for them.
      const terms = await cli.call(options.dryRun ? 'night.terms' : 'night.start', request);
      cli.print(
        options.dryRun
          ? `Nothing is changed. The night would be: ${describeTerms(terms)}.`
          : `The night has begun: ${describeTerms(terms)}. "sentinel night off" ends it.`,
      );
      await preflight(cli);
    });
};

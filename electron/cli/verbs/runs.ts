import type { RunView } from '@core/app/run-view';
import { formatPercent, formatUsd, unknown } from '@core/format';
import { english } from '@core/phrase';
import { pickRun, table, type Verb } from '../context';

const statusJson = ({ id, project, summary, outcome, host }: RunView) => ({
  id,
  project,
  ...(host && { host }),
  state: summary.state,
  model: summary.model ?? null,
  contextPercent: summary.contextPercent === undefined ? null : Math.round(summary.contextPercent),
  costUsd: summary.costUsd === undefined ? null : Number(summary.costUsd.toFixed(6)),
  handoffs: summary.handoffs,
  waiting: summary.waiting,
  name: summary.name,
  branch: summary.branch ?? null,
  outcome: summary.outcome ?? null,
  flags: outcome.flags.map(({ kind, path = null, words }) => ({ kind, path, words: english(words) })),
});

const statusRow = ({ id, project, summary, host }: RunView): string[] => [
  id,
  summary.name,
  summary.branch ?? unknown,
  summary.state,
  `${summary.outcome ?? unknown}${summary.flags > 0 ? ', flagged' : ''}`,
  summary.model ?? unknown,
  formatPercent(summary.contextPercent),
  formatUsd(summary.costUsd),
  String(summary.handoffs),
  String(summary.waiting),
  host ? `${host}:${project}` : project,
  english(summary.activity),
];

export const runVerbs: Verb = (program, cli) => {
  program
    .command('status')
    .description('list the runs')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { run: runId } = program.opts<{ run?: string }>();
      await cli.call('outcome.refresh', {});
      const runs = runId ? [await cli.call('run.view', { runId: runId.trim() })] : await cli.call('run.list', {});
      if (json) return cli.print(JSON.stringify({ runs: runs.map(statusJson) }));
      if (runs.length === 0) return cli.print('No runs. Start one with "sentinel open".');
      const head = [
        'ID',
        'NAME',
        'BRANCH',
        'STATE',
        'OUTCOME',
        'MODEL',
        'CONTEXT',
        'COST',
        'HANDOFFS',
        'WAITING',
        'PROJECT',
        'NOW',
      ];
      cli.print(table([head, ...runs.map(statusRow)]));
    });

  program
    .command('handoff')
    .description('have the notes written, and go on in a fresh context')
    .option('--later', 'put the handoff off until the context has grown')
    .option('--call-off', 'make no handoff in this context')
    .action(async ({ later, callOff }: { later?: boolean; callOff?: boolean }) => {
      const runId = await pickRun(program, cli);
      await cli.call(callOff ? 'handoff.callOff' : later ? 'handoff.later' : 'handoff.now', { runId });
      cli.print(callOff ? 'The handoff is called off.' : later ? 'The handoff is put off.' : 'Handoff started.');
    });

  program
    .command('stop')
    .description("end a run's process; the run can be resumed")
    .action(async () => cli.call('run.stop', { runId: await pickRun(program, cli) }));
};

import { describeGauge } from '@core/features/budget/gauges';
import { english } from '@core/phrase';
import { pickRun, type Verb } from '../context';

export const budgetVerbs: Verb = (program, cli) => {
  program
    .command('budget')
    .description(
      'show a run\'s budget, or set it for that run alone; "none" lifts a limit, "default" restores the setting',
    )
    .option('--usd <amount>', 'dollars')
    .option('--hours <hours>', 'working time')
    .option('--handoffs <count>', 'fresh contexts')
    .option('--action <action>', 'at the limit: notify, ask or finish')
    .option('--priority <priority>', 'low, normal or high')
    .option('--reset', 'count the shared budget from now')
    .option('--json', 'print JSON')
    .action(async ({ reset, json, ...values }: { reset?: boolean; json?: boolean }) => {
      const isChange = Object.keys(values).length > 0;
      const runId = reset && !isChange ? undefined : await pickRun(program, cli);
      if (runId !== undefined && isChange) await cli.call('budget.set', { runId, values });
      if (reset) await cli.call('budget.reset', {});
      const gauges = await cli.call('budget.read', { runId });
      if (json)
        return cli.print(JSON.stringify({ budgets: gauges.map(({ key, used, limit }) => ({ key, used, limit })) }));
      cli.print(gauges.map((gauge) => english(describeGauge(gauge))).join('\n') || 'No budget is set.');
    });
};

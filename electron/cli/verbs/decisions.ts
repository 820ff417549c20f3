import { idOnHost, splitId } from '@core/app/hosts/names';
import { onHost } from '@core/app/hosts/types';
import type { Decision } from '@core/features/decisions/feature';
import type { Verb } from '../context';
import { takingFreeText } from './free-text';

type Listed = Decision & { runId: string; project: string };

const asJson = ({ id, runId, project, question, options, context, recommended, askedAt }: Listed) => ({
  id,
  runId,
  project,
  question,
  options,
  context: context ?? null,
  recommended: recommended ?? null,
  askedAt: new Date(askedAt).toISOString(),
});

const asLines = ({ id, runId, project, question, options, context, recommended }: Listed): string =>
  [
    ...`${id}  ${question}`.split('\n'),
    `in ${project} (run ${runId})`,
    ...(context ? context.split('\n') : []),
    ...options.map((option, index) => `${index + 1}. ${option}`),
    ...(recommended ? [`Recommended: ${recommended}`] : []),
  ].join('\n    ');

export const decisionVerbs: Verb = (program, cli) => {
  program
    .command('decisions')
    .description('list the questions that wait for your decision, in all runs')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const only = program.opts<{ run?: string }>().run?.trim();
      const runs = only ? [await cli.call('run.view', { runId: only })] : await cli.call('run.list', {});
      const open = runs
        .flatMap(({ id: runId, project, decisions, host }) =>
          decisions.open.map(({ id, ...rest }) => ({ ...rest, id: idOnHost(host, id), runId, project })),
        )
        .toSorted((a, b) => a.askedAt - b.askedAt);
      if (json) return cli.print(JSON.stringify({ decisions: open.map(asJson) }));
      cli.print(open.length > 0 ? open.map(asLines).join('\n\n') : 'No decisions are waiting.');
    });

  takingFreeText(program.command('decide'), cli)
    .description('answer a decision')
    .argument('<id>', 'as "sentinel decisions" shows it')
    .argument('<answer...>', "an option's number or words, or your own")
    .action(async (id: string, words: string[]) => {
      const { host, id: itsId } = splitId(id);
      const chosen = await onHost(cli.call, host)('decision.answer', { id: itsId, answer: words.join(' ') });
      cli.print(`Answered: ${chosen}`);
    });
};

import { randomBytes } from 'node:crypto';
import type { RunView } from '@core/app/run-view';
import { type Timing, timings } from '@core/features/queue/state';
import { obstacle } from '@core/features/queue/timing';
import { excerpt } from '@core/format';
import { english } from '@core/phrase';
import { Option } from 'commander';
import { pickRun, table, type Verb } from '../context';
import { takingFreeText } from './free-text';

interface Options {
  when: Timing;
  list?: boolean;
  json?: boolean;
  remove?: string;
}

function listing(run: RunView, json: boolean | undefined): string {
  const { items } = run.queue;
  if (json)
    return JSON.stringify({
      items: items.map(({ id, when, text, addedAt }) => ({ id, when, text, addedAt: new Date(addedAt).toISOString() })),
    });
  if (items.length === 0) return 'The queue is empty.';
  const rows = table([['ID', 'WHEN', 'TEXT'], ...items.map(({ id, when, text }) => [id, when, excerpt(text, 100)])]);
  const reason = obstacle(run.queue, run, (deadline) => deadline <= Date.now());
  return reason ? `${rows}\n\n${english(reason)}` : rows;
}

export const queueVerb: Verb = (program, cli) => {
  const command = takingFreeText(program.command('queue'), cli)
    .description('queue a message for a run and print its id')
    .argument('[text...]', 'what to tell the agent')
    .addOption(
      new Option('--when <timing>', 'at the next safe boundary, after this turn or milestone, or in a fresh context')
        .choices(timings)
        .default('turn'),
    )
    .addOption(new Option('--list', 'list what is queued').conflicts('remove'))
    .option('--json', 'print JSON')
    .option('--remove <id>', 'take a message out of the queue');

  command.action(async (words: string[], { when, list, json, remove }: Options) => {
    // Text may start with a dash, but a mistyped option by itself must not reach the agent as work.
    if (words.length === 1 && /^(--[a-z]+|-[a-z]?)$/.test(words.join()) && !cli.argv.includes('--'))
      command.error(`error: unknown option '${words.join()}'`);
    if (words.length > 0 && (list || remove !== undefined))
      command.error('error: --list and --remove take no text; put text that holds them in quotes');
    const runId = await pickRun(program, cli);
    if (remove !== undefined) return cli.call('queue.remove', { runId, itemId: remove });
    if (words.length === 0) return cli.print(listing(await cli.call('run.view', { runId }), json));
    const id = randomBytes(3).toString('hex');
    await cli.call('queue.add', { runId, itemId: id, text: words.join(' '), when });
    cli.print(json ? JSON.stringify({ id }) : id);
  });
};

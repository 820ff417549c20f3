import { englishMoment } from '@core/app/report/moment';
import { wakeModes } from '@core/features/watchers/state';
import { excerpt, formatDuration } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { choice, parseField } from '@core/settings/fields';
import type { Command } from 'commander';
import { pickRun, table, type Verb } from '../context';
import { takingFreeText } from './free-text';

interface Options {
  wake: string;
  list?: boolean;
  json?: boolean;
  cancel?: string;
}

export const watchVerb: Verb = (program, cli) => {
  async function list(runId: string, json?: boolean): Promise<void> {
    const { pending } = (await cli.call('run.view', { runId })).watchers;
    if (json)
      return cli.print(
        JSON.stringify({ watchers: pending.map((one) => ({ ...one, at: new Date(one.at).toISOString() })) }),
      );
    if (pending.length === 0) return cli.print('No wake-ups.');
    const rows = pending.map(({ id, at, wake, message }) => [id, englishMoment(at), wake, excerpt(message)]);
    cli.print(table([['ID', 'WHEN', 'WAKE', 'MESSAGE'], ...rows]));
  }

  async function add(runId: string, words: string[], { wake: mode, json }: Options): Promise<void> {
    const wake = parseField('--wake', choice(...wakeModes), mode);
    const { times, message } = await cli.call('watcher.read', { words });
    const [at = 0, other] = times;
    if (other !== undefined) {
      const readings = { one: englishMoment(at), other: englishMoment(other) };
      throw new Refusal(phrase('That time is ambiguous: {{one}} or {{other}}? Add am or pm.', readings));
    }
    await cli.call('watcher.add', { runId, at, message, wake });
    if (json) return list(runId, json);
    cli.print(`The run wakes ${englishMoment(at)}, in ${formatDuration(at - Date.now())}.`);
  }

  takingFreeText(program.command('watch'), cli)
    .description('have a run wait, and wake it with a message')
    .usage('WHEN [MESSAGE…] [options]')
    .argument('[words...]', 'a time such as "in 2h", "at 14:00" or "tomorrow 9am", then the message')
    .option('--wake <how>', 'warm (the same context), fresh (from the notes) or cheaper', 'cheaper')
    .option('--list', 'list the wake-ups')
    .option('--json', 'print the wake-ups as JSON')
    .option('--cancel <id>', 'cancel one')
    .action(async (words: string[], options: Options, watch: Command) => {
      if (words.length > 0 && (options.list || options.cancel !== undefined))
        watch.error('error: --list and --cancel take no time or message; put a message that holds them in quotes');
      const runId = await pickRun(program, cli);
      if (options.cancel !== undefined) return cli.call('watcher.cancel', { runId, watcherId: options.cancel.trim() });
      return words.length === 0 ? list(runId, options.json) : add(runId, words, options);
    });
};

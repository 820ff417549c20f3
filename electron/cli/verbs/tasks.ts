import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { TaskChoices } from '@core/app/tasks/commands';
import { encodingOf, listTooLong, maxListLength } from '@core/app/tasks/list';
import { holds } from '@core/app/tasks/types';
import type { TaskView } from '@core/app/tasks/view';
import { baseName, excerpt, formatUsd, unknown } from '@core/format';
import { english, phrase, Refusal } from '@core/phrase';
import { type Command, Option } from 'commander';
import { causeOf } from '../../store/trouble';
import { type Cli, projectHere, table, type Verb } from '../context';
import { type HostCli, withHostOption } from '../host-option';
import { takingFreeText } from './free-text';

interface Options extends TaskChoices {
  project?: string;
  after?: string;
}

const asJson = ({ id, title, project, state, branch, runId, flags, costUsd, note }: TaskView) => ({
  id,
  title,
  project,
  state,
  branch: branch ?? null,
  runId: runId ?? null,
  flags,
  costUsd: costUsd ?? null,
  note: note ? english(note) : null,
});

function listing(tasks: TaskView[], disk?: Record<string, number>): string {
  if (tasks.length === 0) return 'There are no tasks. Add one with "sentinel task add TEXT".';
  const rows = tasks.map(({ id, state, project, result, costUsd, title, flags, note }) => [
    id,
    state,
    baseName(project),
    result?.size ? `+${result.size.added} -${result.size.removed}` : unknown,
    formatUsd(costUsd),
    ...(disk ? [id in disk ? `${Math.ceil((disk[id] ?? 0) / 1e6)} MB` : unknown] : []),
    excerpt(title, 50),
    [flags.length > 0 && `[${flags.join(', ')}]`, note && english(note)].filter(Boolean).join(' '),
  ]);
  return table([['ID', 'STATE', 'PROJECT', 'SIZE', 'COST', ...(disk ? ['DISK'] : []), 'TASK', 'NOTE'], ...rows]);
}

async function readText(file: string, cli: Cli): Promise<string> {
  const path = resolve(cli.cwd, file);
  const unreadable = (error: unknown): never => {
    throw new Refusal(phrase('Could not read {{path}}: {{cause}}.', { path, cause: causeOf(error) }));
  };
  if (file !== '-' && (await stat(path).catch(unreadable)).size > maxListLength) throw listTooLong();
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(path).catch(unreadable));
  if (bytes.length > maxListLength) throw listTooLong();
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(phrase('That is not text in UTF-8 or UTF-16.'));
  }
}

/** Text may start with a dash, but a mistyped option by itself must not reach an agent as work. */
function textOf(words: string[], command: Command, { argv }: Cli): string {
  const stray = words.length === 1 && /^(--[a-z]+|-[a-z]?)$/.test(words.join()) && !argv.includes('--');
  return stray ? command.error(`error: unknown option '${words.join()}'`) : words.join(' ');
}

const withChoices = (command: Command): Command =>
  command
    .option('--model <id>', 'a model id or alias')
    .option('--budget <usd>', 'the most that a task may cost')
    .addOption(new Option('--hold <until>', 'start tonight, or stay paused until accepted').choices(holds));

function planningVerbs(task: Command, cli: HostCli): void {
  const { env } = cli;
  async function projectOf(folder?: string): Promise<string> {
    const host = cli.host();
    if (host === undefined) return folder ? resolve(cli.cwd, folder) : projectHere(cli);
    if (!folder) throw new Refusal(phrase('Name the folder on {{host}} to work in.', { host }));
    return folder;
  }

  withChoices(takingFreeText(task.command('add'), cli))
    .description('add a task and print its id')
    .argument('<text...>')
    .option('--after <id>', "start from that task's branch, once it is ready")
    .option('--project <dir>', 'the project folder (default: this one)')
    .action(async (words: string[], options: Options, command: Command) => {
      const text = textOf(words, command, cli);
      cli.print(await cli.call('task.add', { ...options, text, project: await projectOf(options.project), env }));
    });

  withChoices(task.command('import'))
    .description("add a list's open items, and print their ids")
    .argument('<file>', 'a text or Markdown file, or - for standard input')
    .option('--project <dir>', 'the project folder (default: this one)')
    .action(async (file: string, options: Options) => {
      const [list, project] = [await readText(file, cli), await projectOf(options.project)];
      const { added, finished, known } = await cli.call('task.import', { ...options, list, project, env });
      for (const id of added) cli.print(id);
      const counts = `Added ${added.length}. Skipped ${finished} finished, and ${known} in the backlog already.`;
      process.stderr.write(`${counts}\n`);
    });

  withChoices(task.command('edit'))
    .description('change a task that waits; an empty value clears a choice')
    .argument('<id>')
    .option('--text <text>', 'what to do')
    .option('--after <id>', "start from that task's branch")
    .action((id: string, options: Options) => cli.call('task.edit', { ...options, id }));

  task
    .command('move')
    .description('move a task to the end of the backlog, or before another')
    .argument('<id>')
    .option('--before <id>')
    .action((id: string, options: { before?: string }) => cli.call('task.move', { ...options, id }));
}

function reviewVerbs(task: Command, cli: Cli): void {
  const { env } = cli;
  const verb = (name: string, description: string): Command =>
    task.command(name).description(description).argument('<id>');

  verb('accept', 'accept a proposal, or release a task that is held').action((id: string) =>
    cli.call('task.accept', { id, env }),
  );
  verb('merge', 'check the merged result, then move the branch and print its commit')
    .option('--no-squash', "keep the task's commits")
    .action(async (id: string, { squash }: { squash: boolean }) =>
      cli.print(await cli.call('task.merge', { id, squash, env })),
    );
  takingFreeText(verb('reply', 'send a task back with comments'), cli)
    .argument('<text...>')
    .action((id: string, words: string[], _options: object, command: Command) =>
      cli.call('task.reply', { id, text: textOf(words, command, cli), env }),
    );
  verb('retry', 'have the agent try again, or resolve what stopped the merge').action((id: string) =>
    cli.call('task.retry', { id, env }),
  );
  verb('pr', 'push the branch, open a pull request with gh, and print its address').action(async (id: string) =>
    cli.print(await cli.call('task.pullRequest', { id, env })),
  );
  verb('discard', 'drop a task; its work is kept for a week').action((id: string) => cli.call('task.discard', { id }));
  verb('restore', 'take a discard back').action((id: string) => cli.call('task.restore', { id }));
}

function addVerbs(program: Command, cli: HostCli): Command[] {
  const list = program
    .command('tasks')
    .description('list the backlog')
    .option('--json', 'print JSON')
    .option('--disk', 'also measure each worktree')
    .action(async (options: { json?: boolean; disk?: boolean }) => {
      const tasks = await cli.call('task.list', {});
      const disk = options.disk ? await cli.call('task.diskUse', {}) : undefined;
      const rows = tasks.map((task) => ({ ...asJson(task), diskBytes: disk && (disk[task.id] ?? 0) }));
      cli.print(options.json ? JSON.stringify({ tasks: rows }) : listing(tasks, disk));
    });

  const task = program.command('task').description('add, change, merge or discard a task');
  planningVerbs(task, cli);
  reviewVerbs(task, cli);
  return [list, ...task.commands];
}

export const taskVerbs: Verb = (program, cli) => withHostOption(cli, (onHost) => addVerbs(program, onHost));

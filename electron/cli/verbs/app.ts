import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onHost } from '@core/app/hosts/types';
import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { isRunning } from '../../system/process-tree';
import type { Verb } from '../context';

const quitsWithin = 30 * second;
const exitsWithin = 2 * second;

interface OpenOptions {
  prompt?: string;
  model?: string;
  worktree?: boolean;
  continue?: boolean;
  host?: string;
}

export const appVerbs: Verb = (program, cli) => {
  program
    .command('open')
    .description('start a run and print its id; arguments after -- go to Claude Code')
    .usage('[DIR] [options] [-- CLAUDE_ARGS…]')
    .argument('[dir...]', 'the project folder (default: this one)')
    .option('--prompt <text>', 'the first prompt')
    .option('--model <id>', 'a model id or alias')
    .option('--host <name>', 'work on that machine; DIR is a folder there')
    .option('--worktree', 'work in a new git worktree')
    .option('--continue', "take over the folder's latest conversation from your own terminal")
    .action(async (operands: string[], { continue: takesOver, host, ...options }: OpenOptions) => {
      const args = cli.argv.includes('--') ? cli.argv.slice(cli.argv.indexOf('--') + 1) : [];
      const [folder = '.', ...extra] = operands.slice(0, operands.length - args.length);
      if (extra.length > 0)
        throw new Refusal(phrase('Open takes one folder. Put quotes around a path or a prompt with spaces.'));
      const conversation = takesOver ? 'latest' : undefined;
      if (host !== undefined && operands.length === args.length)
        throw new Refusal(phrase('Name the folder on {{host}} to work in.', { host }));
      const place = host === undefined ? resolve(cli.cwd, folder) : folder;
      const run = { folder: place, ...options, conversation, args, env: cli.env };
      cli.print(await onHost(cli.call, host)('run.open', run));
    });

  program
    .command('resume')
    .description('resume a run in its latest context, and show its window')
    .argument('<id>')
    .action(async (id: string) => {
      await cli.call('run.reopen', { runId: id.trim(), env: cli.env });
      cli.print(id.trim());
    });

  program
    .command('show')
    .description('show the main window')
    .action(() => cli.call('window.show', { name: 'home' }));

  program
    .command('quit')
    .description('end the app; its runs can be resumed')
    .option('--force', 'accepted for scripts; quit never asks')
    .action(async () => {
      const pid = await cli.runningApp();
      if (pid === undefined) return;
      await cli.call('app.quit', { force: true });
      for (const deadline = Date.now() + quitsWithin; await cli.runningApp(); await sleep(25)) {
        if (Date.now() > deadline) throw new Refusal(phrase('Sentinel is still running.'));
      }
      // Until the process is gone it holds the lock that a new start needs.
      for (const deadline = Date.now() + exitsWithin; isRunning(pid) && Date.now() < deadline;) await sleep(25);
    });
};

import { resolve } from 'node:path';
import type { Chain } from '@core/features/cascade/chain';
import { type Verdict, verdictOnModel, verdictOnRun } from '@core/features/cascade/verdict';
import { phrase, Refusal } from '@core/phrase';
import { type Field, parseField, percent, threshold, tokens, toggle } from '@core/settings/fields';
import { cascadeSteps } from '@core/settings/list-fields';
import type { Command } from 'commander';
import { defaultUsableWindow, modelWindow } from '../../agents/claude/windows';
import { geminiWindow } from '../../agents/gemini/window';
import { type Cli, pickRun, type Verb } from '../context';

interface Options {
  transcript?: string;
  window?: string;
  model?: string;
  percent?: string;
}

const setting = async <Value>(cli: Cli, project: string, key: string, field: Field<Value>): Promise<Value> =>
  parseField(key, field, await cli.callSettings('settings.get', { key, project }));

const chainOf = async (cli: Cli, project: string): Promise<Chain> => ({
  'cascade.steps': await setting(cli, project, 'cascade.steps', cascadeSteps),
  'cascade.threshold': await setting(cli, project, 'cascade.threshold', threshold),
});

async function checkRun(program: Command, cli: Cli): Promise<Verdict> {
  if ((await cli.runningApp()) === undefined)
    throw new Refusal(phrase('Sentinel is not running. Give --transcript FILE, or --model ID with --percent N.'));
  const run = await cli.call('run.view', { runId: await pickRun(program, cli) });
  const { project, overrides, process } = run;
  if (process.phase === 'exited' || process.phase === 'interrupted')
    throw new Refusal(phrase('This run has already ended.'));
  const isOn = overrides['cascade.enabled'] ?? (await setting(cli, project, 'cascade.enabled', toggle));
  const own = overrides['autopilot.threshold'] ?? (await setting(cli, project, 'autopilot.threshold', threshold));
  return verdictOnRun(run, isOn ? { ...(await chainOf(cli, project)), ...overrides } : undefined, own);
}

async function checkReading(cli: Cli, options: Options): Promise<Verdict> {
  const given = options.window === undefined ? undefined : parseField('--window', tokens, options.window);
  const windowOf = (model: string): number | undefined => {
    const size = modelWindow(model, cli.env);
    return given ?? (size ? defaultUsableWindow(size) : geminiWindow(model));
  };
  const chain = await chainOf(cli, cli.cwd);
  if (options.transcript !== undefined && options.model === undefined && options.percent === undefined) {
    const { lastReading } = await import('../last-reading');
    const last = lastReading(resolve(cli.cwd, options.transcript));
    return verdictOnModel(chain, last.model, { tokens: last.tokens, window: windowOf(last.model) });
  }
  if (options.transcript !== undefined || options.model === undefined || options.percent === undefined)
    throw new Refusal(phrase('Give either --transcript FILE, or --model ID with --percent N.'));
  const share = parseField('--percent', percent(0, 100), options.percent);
  return verdictOnModel(chain, options.model, { percent: share, window: windowOf(options.model) });
}

export const checkVerb: Verb = (program, cli) =>
  void program
    .command('check')
    .description('print STATUS_OK, SWITCH_TO:<model_id> or HANDOFF_NOW, and change nothing')
    .option('--transcript <file>', 'read a Claude Code transcript instead of a run')
    .option('--window <tokens>', "the size of the model's window, such as 200k")
    .option('--model <id>', 'with --percent: judge this reading instead of a run')
    .option('--percent <n>', 'how full the context is')
    .action(async (options: Options) =>
      cli.print(await (Object.keys(options).length > 0 ? checkReading(cli, options) : checkRun(program, cli))),
    );

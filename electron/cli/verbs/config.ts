import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import { isLimit } from '@core/settings/limits';
import { settingKeys, toSettingKey } from '@core/settings/schema';
import type { Command } from 'commander';
import { projectKey } from '../../store/project-key';
import { table, type Verb } from '../context';
import { type HostCli, withHostOption } from '../host-option';
import { addAutopilotVerb } from './config-autopilot';
import { addProfileVerb, addResetVerb, addTransferVerbs } from './config-profiles';

function addKeyVerbs(config: Command, cli: HostCli, projectHere: () => string | undefined): Command[] {
  const project = () => (cli.host() === undefined ? projectHere() : config.opts<{ project?: string }>().project);
  const get = (key: string) => cli.callSettings('settings.get', { key, project: project() });

  config
    .command('get')
    .description("print a setting's value")
    .argument('<key>')
    .action(async (key: string) => cli.print(await get(key)));

  config
    .command('set')
    .description('change a setting, and print the value as it was understood')
    .argument('<key>')
    .argument('<value...>')
    .allowUnknownOption()
    .action(async (key: string, words: string[]) => {
      const value = words.join(' ');
      // A script's unset variable must not empty the list of rules.
      if (value.trim() === '' && isLimit(toSettingKey(key)))
        throw new Refusal(phrase('{{key}} was given no value. To clear it, use "config unset".', { key }));
      cli.print(await cli.callSettings('settings.set', { key, value, project: project() }));
    });

  config
    .command('unset')
    .description('go back to the default, or to the value for all projects')
    .argument('<key>')
    .action((key: string) => cli.callSettings('settings.unset', { key, project: project() }));

  config
    .command('list')
    .description('print every setting')
    .action(async () => {
      const rows = await Promise.all(settingKeys.map(async (key) => [key, (await get(key)).replaceAll('\n', '; ')]));
      cli.print(table(rows));
    });
  return [...config.commands];
}

export const configVerb: Verb = (program, cli) => {
  const config = program
    .command('config')
    .description('read and change settings')
    .option('--project <dir>', 'for this project only');
  const project = (): string | undefined => {
    const folder = config.opts<{ project?: string }>().project;
    return folder === undefined ? undefined : realpathSync.native(resolve(cli.cwd, projectKey(folder)));
  };

  withHostOption(cli, (onHost) => addKeyVerbs(config, onHost, project));
  addProfileVerb(config, cli, project);
  addTransferVerbs(config, cli, project);
  addResetVerb(config, cli, project);
  addResetVerb(program, cli, project);
  addAutopilotVerb(program, cli);
};

import { resolve } from 'node:path';
import type { Difference, ImportResult } from '@core/app/profiles/profiles';
import { english, phrase, Refusal } from '@core/phrase';
import type { Command } from 'commander';
import { type Cli, table } from '../context';

/** `project` gives the folder that `--project` names. */
type AddVerb = (parent: Command, cli: Cli, project: () => string | undefined) => void;

const describe = ({ key, from, to }: Difference): string => `${key}: ${from} -> ${to}`.replaceAll('\n', '; ');

export const addProfileVerb: AddVerb = (config, cli, project) => {
  async function list(): Promise<void> {
    const profiles = await cli.callSettings('profile.list', { project: project() });
    const rows = profiles.flatMap(({ name, changes }) =>
      (changes.length > 0 ? changes.map(describe) : ['(in use)']).map((line, index) => [index === 0 ? name : '', line]),
    );
    cli.print(table(rows));
  }

  config
    .command('profile')
    .description('apply a profile, or list the profiles with what each would change')
    .argument('[name...]')
    .option('--save', 'save the current settings under this name')
    .option('--delete', 'delete a profile of your own')
    .action(async (words: string[], options: { save?: boolean; delete?: boolean }) => {
      const input = { name: words.join(' '), project: project() };
      if (options.save || options.delete) {
        await cli.callSettings(options.save ? 'profile.save' : 'profile.delete', input);
        return cli.print(`${options.save ? 'Saved' : 'Deleted'} the profile ${input.name}.`);
      }
      if (words.length === 0) return list();
      const { changes, skipped, kept } = await cli.callSettings('profile.apply', input);
      cli.print(changes.map(describe).join('\n') || 'Nothing had to change.');
      if (kept.length > 0) cli.print(`Your own limits stay: ${kept.join(', ')}`);
      if (skipped.length > 0) cli.print(`Left as they are, since they apply to the whole app: ${skipped.join(', ')}`);
    });
};

export const addTransferVerbs: AddVerb = (config, cli, project) => {
  function report({ imported, problems }: ImportResult, file: string): void {
    cli.print(`Imported ${imported} ${imported === 1 ? 'setting' : 'settings'} from ${file}.`);
    for (const problem of problems) cli.print(`Skipped: ${english(problem)}`);
    if (problems.length > 0) cli.fail();
  }

  config
    .command('export')
    .description('print the settings as JSON')
    .action(async () => cli.print(await cli.callSettings('settings.export', { project: project() })));

  config
    .command('import')
    .description('take the valid settings from an exported file, and name the others')
    .argument('<file>')
    .action(async (file: string) =>
      report(await cli.callSettings('settings.import', { file: resolve(cli.cwd, file), project: project() }), file),
    );

  config
    .command('import-mod')
    .description("take the Project Sentinel or Control Room mod's settings; its file is only read")
    .action(async () => {
      if (project() !== undefined)
        throw new Refusal(phrase("The mod's settings are for all projects. Leave out --project."));
      const result = await cli.callSettings('mod.import', { env: cli.env });
      report(result, result.file);
    });
};

export const addResetVerb: AddVerb = (parent, cli, project) => {
  parent
    .command('reset')
    .description('go back to the default settings; your own profiles stay')
    .argument('[confirm]', 'the word "confirm"')
    .option('--yes', 'the same as "confirm"')
    .action(async (word: string | undefined, { yes }: { yes?: boolean }) => {
      if (!yes && word?.toLowerCase() !== 'confirm')
        throw new Refusal(phrase('This discards your settings. To go ahead, add the word "confirm".'));
      await cli.callSettings('settings.reset', { project: project() });
      cli.print('The settings are reset.');
    });
};

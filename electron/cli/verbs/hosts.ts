import { english, phrase, Refusal } from '@core/phrase';
import { table, type Verb } from '../context';

export const hostVerbs: Verb = (program, cli) => {
  // The guard refuses these verbs, but does not see inside a script.
  function requireUser(): void {
    if (cli.env.SENTINEL_RUN) throw new Refusal(phrase('Hosts cannot be changed from inside a run.'));
  }

  const host = program.command('host').description('run on other machines, over ssh');

  host
    .command('list', { isDefault: true })
    .description('list the hosts, and whether each can be reached')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const hosts = (await cli.call('host.list', {})).map(({ name, destination, state, since, cause }) => ({
        name,
        destination,
        state,
        since: new Date(since).toISOString(),
        cause: cause ? english(cause) : null,
      }));
      if (json) return cli.print(JSON.stringify({ hosts }));
      if (hosts.length === 0) return cli.print('No hosts. Add one with "sentinel host add NAME DESTINATION".');
      const rows = hosts.map((row) => Object.values(row).map((cell) => cell ?? ''));
      cli.print(table([['NAME', 'DESTINATION', 'STATE', 'SINCE', 'CAUSE'], ...rows]));
    });

  host
    .command('add')
    .description('check a machine, install this version of Sentinel there, and start it')
    .argument('<name>', 'what to call it')
    .argument('<destination>', 'as you would give it to ssh')
    .action(async (name: string, destination: string) => {
      requireUser();
      await cli.call('host.add', { name, destination });
      cli.print(`Added. Start a run there with "sentinel open --host ${name.trim()} DIR".`);
    });

  host
    .command('remove')
    .description('forget a host; its runs go on there')
    .argument('<name>')
    .action(async (name: string) => {
      requireUser();
      await cli.call('host.remove', { name });
      cli.print('Removed. Sentinel goes on there until you run "sentinel quit" on that machine.');
    });
};

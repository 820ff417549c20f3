import type { Verb } from '../context';

export const serveVerb: Verb = (program, cli) => {
  program
    .command('serve')
    .description('host runs in the foreground, with no display')
    .option('--pair-phone [server-url]', "pair a phone first, and print the topic's URL")
    .action(async ({ pairPhone }: { pairPhone?: string | true }) => {
      // V8 would keep the young heap that starting up grew, for a process that mostly waits.
      (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
      const { commands } = await (await import('../../serve/start')).startServing(cli.home);
      // The runs outlive whoever reads this.
      for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error').on('error', () => {});
      if (pairPhone !== undefined) {
        const server = pairPhone === true ? undefined : pairPhone;
        const url = await commands
          .call('phone.pair', { server, accessToken: cli.env.SENTINEL_NTFY_TOKEN })
          .catch(async (error: unknown) => {
            await commands.call('app.quit', {});
            throw error;
          });
        cli.print(url);
      }
      cli.print(`Serving ${cli.home}. End it with Ctrl+C or "sentinel quit".`);
    });
};

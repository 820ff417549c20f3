import { text } from 'node:stream/consumers';
import { appLink, publicServer } from '@core/app/phone/types';
import { english, phrase, Refusal } from '@core/phrase';
import type { Command } from 'commander';
import type { Cli, Verb } from '../context';
import { withHostOption } from '../host-option';

const advice = [
  'Subscribe to this topic in the ntfy app, where a test message waits.',
  'Keep it secret: whoever has it can read the messages and answer in your place.',
  'The server can read them too: commands, questions and the names of runs, with secrets masked.',
];

function addVerbs(program: Command, cli: Cli): readonly Command[] {
  const phone = program
    .command('phone')
    .description('answer from your phone, through ntfy')
    .hook('preAction', () => {
      // The guard refuses these verbs, but does not see inside a script.
      if (cli.env.SENTINEL_RUN) throw new Refusal(phrase('The phone cannot be set up from inside a run.'));
    });

  phone
    .command('status', { isDefault: true })
    .description('say whether a phone is paired, and whether it can be reached')
    .action(async () => {
      const status = await cli.call('phone.status', {});
      if (!status) cli.print('No phone is paired.');
      else cli.print(status.trouble ? english(status.trouble) : `A phone is paired through ${status.server}.`);
    });

  phone
    .command('pair')
    .description("make a new secret topic, in place of any earlier one, and print the topic's URL")
    .argument('[server-url]', `an ntfy server (default: ${publicServer})`)
    .option('--token <token>', 'an access token for the server; "-" reads it from standard input')
    .action(async (server: string | undefined, { token }: { token?: string }) => {
      const accessToken = token === '-' ? await text(process.stdin) : token;
      const url = await cli.call('phone.pair', { server, accessToken });
      cli.print(url);
      const { renderANSI } = await import('uqr');
      const code = process.stderr.isTTY ? ['On Android, scan this:', renderANSI(appLink(url), { border: 2 })] : [];
      process.stderr.write(`${[...advice, ...code].join('\n')}\n`);
    });

  phone
    .command('test')
    .description('send a test message')
    .action(async () => {
      await cli.call('phone.test', {});
      cli.print('The server took the test message.');
    });

  phone
    .command('unpair')
    .description('forget the topic; the buttons on the phone stop working')
    .action(async () => {
      await cli.call('phone.unpair', {});
      cli.print('No phone is paired now.');
    });
  return phone.commands;
}

export const phoneVerb: Verb = (program, cli) => withHostOption(cli, (onHost) => addVerbs(program, onHost));

import type { Command } from 'commander';
import type { Cli } from '../context';

/** Lets a verb's words start with a dash. `-h` asks for help only straight after the verb, since help would drop the text. */
export function takingFreeText(command: Command, { argv }: Cli): Command {
  const asksForHelp = argv[argv.indexOf(command.name()) + 1] === '-h' || !argv.includes('-h');
  return command.allowUnknownOption().helpOption(asksForHelp ? '-h, --help' : '--help');
}

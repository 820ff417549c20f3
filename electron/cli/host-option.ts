import type { Call } from '@core/app/commands';
import { onHost } from '@core/app/hosts/types';
import type { Command } from 'commander';
import type { Cli } from './context';

export interface HostCli extends Cli {
  host(): string | undefined;
}

/**
 * Gives `--host` to the verbs that `addVerbs` returns, and sends their commands there. It goes on each verb and not on
 * its group, so that it cannot stand between the words that the guard reads.
 */
export function withHostOption(cli: Cli, addVerbs: (cli: HostCli) => readonly Command[]): void {
  let host: string | undefined;
  const call: Call = (name, input) => onHost(cli.call, host)(name, input);
  const callSettings: Call = (name, input) => (host === undefined ? cli.callSettings : call)(name, input);
  const verbs = addVerbs({ ...cli, host: () => host, call, callSettings });
  for (const verb of verbs) {
    verb.option('--host <name>', 'act on that machine').on('option:host', (name: string) => (host = name));
  }
}

import type { Call } from '@core/app/commands';
import { CommanderError } from 'commander';
import { sentinelHome } from '../store/home';
import { connect, findApp } from './connection';
import { asText, type Cli } from './context';
import { createProgram, terminalVerbs } from './program';

const home = sentinelHome();
const call = connect(home);
let settingsCall: Promise<Call> | undefined;

const cli: Cli = {
  call,
  async callSettings(name, input) {
    settingsCall ??= findApp(home).then(async (app) =>
      app ? call : (await import('./offline-settings')).offlineSettings(home),
    );
    return (await settingsCall)(name, input);
  },
  runningApp: async () => (await findApp(home))?.pid,
  print: (line) => void process.stdout.write(`${asText(line)}\n`),
  fail: () => void (process.exitCode = 1),
  argv: process.argv.slice(2),
  cwd: process.cwd(),
  env: process.env as Record<string, string>,
  home,
};

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', () => process.exit());

try {
  await createProgram(cli, terminalVerbs).parseAsync(cli.argv, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) process.stderr.write(`sentinel: ${asText((error as Error).message)}\n`);
  process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
}

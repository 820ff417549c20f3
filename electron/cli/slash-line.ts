import { Command, CommanderError } from 'commander';
import { asText, type Cli } from './context';
import { createProgram, sessionVerbs } from './program';

/** For the verbs that end in prose: how many words come between the verb and it. */
const wordsBeforeProse = new Map([
  ['queue', 0],
  ['watch', 1],
  ['decide', 1],
]);

/** A quotation, or a run of other characters. There are no escapes, so an apostrophe or a Windows path is safe. */
const word = /^\s*(?:"([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+))/;

/** The arguments that a line stands for. A prompt box is no shell: prose, with its quotes and dashes, stays as typed. */
export function splitLine(line: string, program: Command): string[] {
  const argv: string[] = [];
  let rest = line;
  const peek = () => word.exec(rest);
  function take(): boolean {
    const [whole, double, single, bare] = peek() ?? [];
    if (whole === undefined) return false;
    argv.push(double ?? single ?? bare ?? '');
    rest = rest.slice(whole.length);
    return true;
  }

  take();
  const verb = program.commands.find((command) => command.name() === argv[0]);
  let leading = wordsBeforeProse.get(argv[0] ?? '') ?? Infinity;
  const options = [...(verb?.options ?? []), ...program.options];
  for (let next; (next = peek());) {
    const flag = next[3]?.split('=')[0];
    const option = options.find(({ long }) => long === flag && long !== '--version');
    if (!option && flag !== '--help' && leading-- <= 0) return [...argv, '--', ...rest.trim().split(' ')];
    take();
    if (option?.required && next[3] === flag) take();
  }
  return argv;
}

/** Runs what was typed after `/cr` as the `sentinel` command would, and gives its output or its error. */
export async function runSlashLine(line: string, place: Pick<Cli, 'call' | 'cwd' | 'env' | 'home'>): Promise<string> {
  let output = '';
  const write = (text: string): void => void (output += text);
  const cli: Cli = {
    ...place,
    callSettings: place.call,
    runningApp: () => Promise.resolve(process.pid),
    print: (text) => write(`${text}\n`),
    fail: () => undefined,
    argv: [],
  };
  const program = createProgram(
    cli,
    sessionVerbs,
    new Command('/cr').configureOutput({ writeOut: write, writeErr: write }),
  );
  try {
    cli.argv = splitLine(line, program);
    await program.parseAsync(cli.argv, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) write((error as Error).message);
  }
  const text = asText(output).trimEnd();
  // A script wants the new item's bare id; a person wants to hear what happened.
  return cli.argv[0] === 'queue' && /^[\da-f]+$/.test(text) ? `Queued as ${text}.` : text || 'Done.';
}

import { resolve } from 'node:path';
import { type Classification, classify, verdictOf } from '@core/classify';
import { categories, type Verdict } from '@core/classify/categories';
import { verdictsIn } from '@core/features/guard/verdicts';
import { excerpt } from '@core/format';
import { english } from '@core/phrase';
import type { Command } from 'commander';
import { z } from 'zod';
import { placeOf } from '../../agents/place';
import type { Cli, Verb } from '../context';
import { openSettings } from '../offline-settings';

type Judge = (command: string, cwd?: string) => Classification & { verdict: Verdict };

const request = z.object({ command: z.string(), cwd: z.string().nullish() });

const inQuotes = "Give a command in quotes, as in: sentinel guard explain 'git push --force'";

export const guardVerb: Verb = (program, cli) => {
  program
    .command('guard')
    .description('see how the guard judges commands')
    .command('explain')
    .description('say what the guard would do with a command, and why; nothing is run')
    .argument('[command]', 'a shell command, in quotes')
    .option('--json', 'read lines of {"command","cwd"} and write a line of {"categories","verdict"} for each')
    .option('--powershell', 'read commands as PowerShell rather than bash')
    .showHelpAfterError(inQuotes)
    .action(
      async (command: string | undefined, options: { json?: boolean; powershell?: boolean }, explain: Command) => {
        const judge = judgeWith(cli, options.powershell ? 'powershell' : 'bash');
        if (command !== undefined) cli.print(options.json ? asJson(judge(command)) : inWords(command, judge(command)));
        else if (options.json) await explainLines(judge, cli);
        else explain.error('error: there is no command to explain');
      },
    );
};

function judgeWith(cli: Cli, dialect: 'bash' | 'powershell'): Judge {
  const settings = openSettings(cli.home).settings.for(cli.cwd);
  const verdicts = verdictsIn(settings);
  // The folders in question need not exist, so no link is followed.
  const machine = { ...placeOf(cli.cwd, cli.env, cli.home), realPath: undefined };
  return (command, folder = '.') => {
    const cwd = /^[a-z]:[\\/]/i.test(folder) ? folder : resolve(cli.cwd, folder);
    const action = { kind: 'shell', dialect, command, background: false } as const;
    const classification = classify(action, { ...machine, cwd, root: cwd }, settings['permissions.rules']);
    return { ...classification, verdict: verdictOf(classification, verdicts).verdict };
  };
}

function asJson({ findings, verdict }: Pick<ReturnType<Judge>, 'findings' | 'verdict'>): string {
  return JSON.stringify({
    categories: categories.filter((category) => findings.some((finding) => finding.category === category)),
    verdict,
  });
}

const headlines: Record<Verdict, string> = {
  default: 'default: left to Claude Code',
  ask: 'ask: waits for your answer',
  deny: 'deny: never runs',
};

function inWords(command: string, { findings, unclear, verdict }: ReturnType<Judge>): string {
  const lines = findings.map(({ category, reason, span }) => {
    const part = span ? command.slice(span.start, span.end).replaceAll(/[\s\p{Cc}]+/gu, ' ') : '';
    return `  ${category.padEnd(12)}  ${english(reason)}${part && `: ${excerpt(part, 100)}`}`;
  });
  if (unclear) lines.push(`  ${english(unclear)}`);
  return [headlines[verdict], ...(lines.length > 0 ? lines : ['  No category applies'])].join('\n');
}

/** Newer versions of `readline` also end a line at U+2028, which JSON allows inside a string. */
async function* inputLines(): AsyncGenerator<string> {
  let unfinished = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = String(chunk).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  yield unfinished;
}

async function explainLines(judge: Judge, cli: Cli): Promise<void> {
  let number = 0;
  for await (const line of inputLines()) {
    number++;
    // `trim` also drops a byte order mark.
    if (!line.trim()) continue;
    try {
      const { command, cwd } = request.parse(JSON.parse(line.trim()));
      cli.print(asJson(judge(command, cwd ?? undefined)));
    } catch {
      console.error(`Line ${number} is not a JSON object with a "command" string and an optional "cwd" string.`);
      cli.print(asJson({ findings: [], verdict: 'ask' }));
      cli.fail();
    }
  }
}

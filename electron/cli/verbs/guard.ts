import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { categories, type Category, type Verdict } from '@core/guard/categories';
import { type Classification, classify, type UserRule, verdictOf } from '@core/guard/classify';
import { english } from '@core/phrase';
import type { Command } from 'commander';
import { z } from 'zod';

interface GuardSettings {
  verdicts: Record<Category, Verdict>;
  rules: UserRule[];
}

interface GuardContext {
  settings(): GuardSettings;
  sentinelDirs: string[];
}

type Judge = (command: string, cwd?: string) => Classification & { verdict: Verdict };

const request = z.object({ command: z.string(), cwd: z.string().optional() });

export function addGuardVerb(program: Command, context: GuardContext): void {
  program
    .command('guard')
    .description('see how the guard judges commands')
    .command('explain')
    .description('say what the guard would do with a command, and why; nothing is run')
    .argument('[command]', 'a shell command, in quotes')
    .option('--json', 'read lines of {"command","cwd"} and write a line of {"categories","verdict"} for each')
    .option('--powershell', 'read commands as PowerShell rather than bash')
    .action(
      async (command: string | undefined, options: { json?: boolean; powershell?: boolean }, explain: Command) => {
        const judge = judgeWith(context, options.powershell ? 'powershell' : 'bash');
        if (command !== undefined)
          console.log(options.json ? asJson(judge(command)) : inWords(command, judge(command)));
        else if (options.json) await explainLines(judge);
        else explain.error("Give a command in quotes, as in: sentinel guard explain 'git push --force'");
      },
    );
}

function judgeWith(context: GuardContext, dialect: 'bash' | 'powershell'): Judge {
  const { verdicts, rules } = context.settings();
  const home = process.env.HOME || homedir();
  const surroundings = {
    home,
    tempDirs: [tmpdir(), '/var/tmp', '/private/tmp'],
    platform: process.platform === 'win32' ? ('win32' as const) : ('posix' as const),
    agentDirs: [process.env.CLAUDE_CONFIG_DIR || join(home, '.claude')],
    sentinelDirs: context.sentinelDirs,
  };
  return (command, folder = '.') => {
    const cwd = /^[a-z]:[\\/]/i.test(folder) ? folder : resolve(folder);
    const classification = classify(
      { kind: 'shell', dialect, command, background: false },
      { ...surroundings, cwd, root: cwd },
      rules,
    );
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
    return `  ${category.padEnd(12)}  ${english(reason)}${part && `: ${part.length > 100 ? `${part.slice(0, 99)}…` : part}`}`;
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

async function explainLines(judge: Judge): Promise<void> {
  let number = 0;
  for await (const line of inputLines()) {
    number++;
    // `trim` also drops a byte order mark.
    if (!line.trim()) continue;
    try {
      const { command, cwd } = request.parse(JSON.parse(line.trim()));
      console.log(asJson(judge(command, cwd)));
    } catch {
      console.error(`Line ${number} is not a JSON object with a "command" string and an optional "cwd" string.`);
      console.log(asJson({ findings: [], verdict: 'ask' }));
      process.exitCode = 1;
    }
  }
}

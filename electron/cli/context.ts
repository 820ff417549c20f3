import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import type { Call } from '@core/app/commands';
import type { RunView } from '@core/app/run-view';
import { phrase, Refusal } from '@core/phrase';
import type { Command } from 'commander';

/** Where a command line runs: in a terminal, or typed into Claude Code after `/cr`. */
export interface Cli {
  /** Starts the app if need be. */
  call: Call;
  /** Works on the store itself if the app is not running. For settings only. */
  callSettings: Call;
  /** The running app's process id, if there is one. */
  runningApp(): Promise<number | undefined>;
  print(line: string): void;
  /** Ends the command with a non-zero exit, where that means anything. */
  fail(): void;
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  home: string;
}

export type Verb = (program: Command, cli: Cli) => void;

/** Agents' and users' text must not act on the terminal that it is printed to. */
export const asText = (text: string): string => text.replaceAll(/[^\P{Cc}\n\t]/gu, '\uFFFD');

const hasEnded = ({ process: { phase } }: RunView): boolean => phase === 'exited' || phase === 'interrupted';

/** `--run`, else the run that the command is called from, else the one in this folder. */
export async function pickRun(program: Command, cli: Cli): Promise<string> {
  const named = program.opts<{ run?: string }>().run?.trim() ?? cli.env.SENTINEL_RUN;
  if (named) return named;
  const here = realpathSync.native(cli.cwd) + sep;
  const around = (await cli.call('run.list', {})).filter(({ project }) =>
    here.startsWith(project.replace(/[\\/]?$/, sep)),
  );
  const nearest = around.filter(({ project }) => around.every((other) => other.project.length <= project.length));
  const live = nearest.filter((run) => !hasEnded(run));
  if (live.length > 1) {
    throw new Refusal(
      phrase('Several runs are in this folder. Pick one with --run: {{ids}}', {
        ids: live.map(({ id }) => id).join(', '),
      }),
    );
  }
  const run = live[0] ?? nearest.at(-1);
  if (!run)
    throw new Refusal(phrase('No run is in this folder. Pick one with --run ID; "sentinel status" lists them.'));
  return run.id;
}

export function table(rows: string[][]): string {
  const widths = rows[0]?.map((_cell, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
